package io.cavity.inference;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Encoded rows with their labels. Up to two classes share one field, which stands for the later.
 * More have one field each, which sets that class against the rest.
 *
 * @param labels each row's position among the classes
 * @param classes how many there are
 * @param weights each row's, above 0: the power of its likelihood
 * @param groups a number that the rows of a group share; empty if there are no groups
 */
public record Observations(
    double[][] rows, int[] labels, int classes, double[] weights, int[] groups) {
  /** Rows that count once, and are in no groups. */
  public Observations(double[][] rows, int[] labels, int classes) {
    this(rows, labels, classes, Vectors.of(labels.length, i -> 1), new int[0]);
  }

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

  /** The labels of each field: ±1, times the weights. */
  public List<double[]> signs() {
    return positives().stream()
        .map(k -> Vectors.of(count(), i -> labels[i] == k ? weights[i] : -weights[i]))
        .toList();
  }

  /** How many rows each class has. */
  public double[] counts() {
    double[] counts = new double[classes];
    Arrays.stream(labels).forEach(label -> counts[label]++);
    return counts;
  }

  /** The same by their weights. */
  public double[] masses() {
    double[] masses = new double[classes];
    IntStream.range(0, count()).forEach(i -> masses[labels[i]] += weights[i]);
    return masses;
  }

  public boolean hasGroups() {
    return groups.length > 0;
  }

  /** The rows of each group, in the order in which the groups first appear. */
  public List<int[]> members() {
    Map<Integer, IntStream.Builder> members = new LinkedHashMap<>();
    IntStream.range(0, groups.length)
        .forEach(i -> members.computeIfAbsent(groups[i], group -> IntStream.builder()).add(i));
    return members.values().stream().map(group -> group.build().toArray()).toList();
  }

  public Observations select(int[] chosen) {
    return new Observations(
        Vectors.rows(chosen.length, i -> rows[chosen[i]]),
        Arrays.stream(chosen).map(i -> labels[i]).toArray(),
        classes,
        Vectors.of(chosen.length, i -> weights[chosen[i]]),
        hasGroups() ? Arrays.stream(chosen).map(i -> groups[i]).toArray() : groups);
  }

  /** The rows from one up to, but without, another. */
  public Observations slice(int from, int to) {
    return select(IntStream.range(from, to).toArray());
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
