package io.cavity.inference.sparse;

import io.cavity.inference.Observations;
import io.cavity.linalg.Workers;
import io.cavity.numerics.KMeans;
import io.cavity.numerics.Vectors;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Chooses a sparse basis: k-means centres of each stratum. Strata share the basis by the square
 * roots of their sizes, so that a rare one is not left without.
 */
final class Centres {
  /** More rows than this for each centre would not move it much. */
  private static final int ROWS_EACH = 30;

  private Centres() {}

  /** Rows themselves, which the strata share in the same way. */
  static double[][] drawn(Observations data, int count, long seed) {
    return of(data, Optional.empty(), count, seed, new Workers(1));
  }

  /**
   * With room for every row, the rows themselves. The weights are those of the kernel's distance;
   * without them, rows are drawn in place of centres.
   */
  static double[][] of(
      Observations data, Optional<double[]> weights, int count, long seed, Workers workers) {
    if (count >= data.count()) {
      return data.rows();
    }
    List<int[]> members =
        IntStream.range(0, data.table().stratumCount())
            .mapToObj(k -> data.inStratum(k, IntStream.range(0, data.count())))
            .filter(rows -> rows.length > 0)
            .toList();
    int[] quotas = new int[members.size()];
    Comparator<Integer> need =
        Comparator.comparingDouble(k -> quotas[k] / Math.sqrt(members.get(k).length));
    for (int seat = 0; seat < count; seat++) {
      IntStream open =
          IntStream.range(0, quotas.length).filter(k -> quotas[k] < members.get(k).length);
      quotas[open.boxed().min(need).orElseThrow()]++;
    }
    IntFunction<double[][]> ofStratum =
        k -> {
          SplittableRandom random = new SplittableRandom(seed + k);
          int drawn = weights.isEmpty() ? quotas[k] : ROWS_EACH * quotas[k];
          double[][] points = data.select(members.get(k)).sample(drawn, random).rows();
          return drawn == quotas[k]
              ? points
              : KMeans.centres(points, weights.orElseThrow(), quotas[k], random);
        };
    return Vectors.stack(workers.map(quotas.length, ofStratum));
  }
}
