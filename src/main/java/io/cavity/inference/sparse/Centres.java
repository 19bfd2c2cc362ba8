package io.cavity.inference.sparse;

import io.cavity.inference.Observations;
import io.cavity.linalg.Workers;
import io.cavity.numerics.KMeans;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Chooses a sparse basis: k-means centres of each class. Classes share the basis by the square
 * roots of their sizes, so that a rare one is not left without.
 */
final class Centres {
  /** More rows than this for each centre would not move it much. */
  private static final int ROWS_EACH = 30;

  private Centres() {}

  /**
   * With room for every row, the rows themselves. The weights are those of the kernel's distance;
   * without them, rows are drawn in place of centres.
   */
  static double[][] of(
      Observations data, Optional<double[]> weights, int count, long seed, Workers workers) {
    if (count >= data.count()) {
      return data.rows();
    }
    int[] labels = data.labels();
    List<int[]> members =
        Arrays.stream(labels)
            .distinct()
            .sorted()
            .mapToObj(k -> IntStream.range(0, labels.length).filter(i -> labels[i] == k).toArray())
            .toList();
    int[] quotas = new int[members.size()];
    for (int seat = 0; seat < count; seat++) {
      quotas[
          IntStream.range(0, quotas.length)
              .filter(k -> quotas[k] < members.get(k).length)
              .boxed()
              .min(Comparator.comparingDouble(k -> quotas[k] / Math.sqrt(members.get(k).length)))
              .orElseThrow()]++;
    }
    return workers
        .map(
            quotas.length,
            k -> {
              SplittableRandom random = new SplittableRandom(seed + k);
              int drawn = weights.isEmpty() ? quotas[k] : ROWS_EACH * quotas[k];
              double[][] points =
                  Arrays.stream(sample(members.get(k), drawn, random))
                      .mapToObj(i -> data.rows()[i])
                      .toArray(double[][]::new);
              return drawn == quotas[k]
                  ? points
                  : KMeans.centres(points, weights.orElseThrow(), quotas[k], random);
            })
        .stream()
        .flatMap(Arrays::stream)
        .toArray(double[][]::new);
  }

  /** Up to this many of the values, in their own order. */
  static int[] sample(int[] values, int count, SplittableRandom random) {
    IntStream.Builder chosen = IntStream.builder();
    for (int i = 0, wanted = count; i < values.length && wanted > 0; i++) {
      if (random.nextInt(values.length - i) < wanted) {
        chosen.add(values[i]);
        wanted--;
      }
    }
    return chosen.build().toArray();
  }
}
