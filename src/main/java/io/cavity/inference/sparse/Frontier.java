package io.cavity.inference.sparse;

import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Observations;
import io.cavity.kernel.Gram;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Places a basis where the outcomes say most: k-means within each stratum, by the kernel's own
 * distance, with each row weighted by its {@link Pilot#importance}.
 */
record Frontier(GaussianProcess process, Observations data, double[] importance) {
  private static final int ROUNDS = 3;

  /** Every row has this much weight besides, so that a basis fills up when few rows matter. */
  private static final double LEAST_WEIGHT = 1e-4;

  private static final int BLOCK = 512;

  /** At most this many centres. */
  double[][] centres(int count, long seed) {
    int[] seeds = seeds(count, new SplittableRandom(seed));
    return Vectors.stack(
        process.workers().map(data.table().stratumCount(), k -> centresOf(k, seeds)));
  }

  private double[][] centresOf(int stratum, int[] seeds) {
    double[][] centres = data.select(data.inStratum(stratum, Arrays.stream(seeds))).rows();
    int[] members = data.inStratum(stratum, IntStream.range(0, data.count()));
    boolean canMove =
        centres.length > 0 && !process.covariance().formula().hasText(); // texts have no mean
    for (int round = 0; round < ROUNDS && canMove; round++) {
      centres = moved(centres, members);
    }
    return centres;
  }

  private double weight(int row) {
    return importance[row] + LEAST_WEIGHT;
  }

  /** Distinct rows, drawn by weight: those whose exponential clocks ring first. */
  private int[] seeds(int count, SplittableRandom random) {
    double[] clocks = Vectors.of(data.count(), i -> random.nextExponential() / weight(i));
    Set<DoubleBuffer> seen = new HashSet<>();
    return Arrays.stream(Vectors.order(clocks))
        .filter(i -> seen.add(DoubleBuffer.wrap(data.rows()[i])))
        .limit(count)
        .toArray();
  }

  private double[][] moved(double[][] centres, int[] members) {
    int[] owners = owners(centres, data.select(members).rows());
    double[][] sums = new double[centres.length][centres[0].length];
    double[] totals = new double[centres.length];
    for (int j = 0; j < members.length; j++) {
      Vectors.add(
          sums[owners[j]], weight(members[j]), data.rows()[members[j]], 0, centres[0].length);
      totals[owners[j]] += weight(members[j]);
    }
    return Vectors.rows(
        centres.length, m -> totals[m] > 0 ? Vectors.times(1 / totals[m], sums[m]) : centres[m]);
  }

  /** The nearest centre c to each row x has the greatest K(x, c) − ½ K(c, c). */
  private int[] owners(double[][] centres, double[][] rows) {
    int[] owners = new int[rows.length];
    try (Gram gram = process.gram(centres)) {
      double[] own = gram.diagonal();
      Workers.Run run =
          (from, to) -> {
            try (Matrix between = gram.against(Arrays.copyOfRange(rows, from, to))) {
              double[] nearness = new double[centres.length];
              for (int j = from; j < to; j++) {
                between.read(j - from, 0, nearness);
                Vectors.add(nearness, -0.5, own, 0, own.length);
                owners[j] = Vectors.argMax(nearness);
              }
            }
          };
      process.workers().forEachRun(rows.length, BLOCK, run);
    }
    return owners;
  }
}
