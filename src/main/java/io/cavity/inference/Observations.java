package io.cavity.inference;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Encoded rows with their labels. Up to two classes share one field, which stands for the later.
 * More have one field each, which sets that class against the rest.
 *
 * @param labels each row's position among the classes
 * @param classes how many there are
 */
public record Observations(double[][] rows, int[] labels, int classes) {
  public static int fieldsFor(int classes) {
    return classes <= 2 ? 1 : classes;
  }

  public int count() {
    return labels.length;
  }

  public int fields() {
    return fieldsFor(classes);
  }

  /** The class that each field stands for. */
  public List<Integer> positives() {
    return IntStream.range(classes - fields(), classes).boxed().toList();
  }

  /** The labels ±1 of each field. */
  public List<double[]> signs() {
    return positives().stream()
        .map(k -> Vectors.of(count(), i -> labels[i] == k ? 1 : -1))
        .toList();
  }

  /** How many rows each class has. */
  public double[] counts() {
    double[] counts = new double[classes];
    Arrays.stream(labels).forEach(label -> counts[label]++);
    return counts;
  }

  public Observations select(int[] chosen) {
    return new Observations(
        Arrays.stream(chosen).mapToObj(i -> rows[i]).toArray(double[][]::new),
        Arrays.stream(chosen).map(i -> labels[i]).toArray(),
        classes);
  }

  /** Up to this many of the rows, in their own order. */
  public Observations sample(int size, SplittableRandom random) {
    IntStream.Builder chosen = IntStream.builder();
    for (int i = 0, wanted = size; i < count() && wanted > 0; i++) {
      if (random.nextInt(count() - i) < wanted) {
        chosen.add(i);
        wanted--;
      }
    }
    return select(chosen.build().toArray());
  }
}
