package io.cavity.drift;

import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * How unusual rows are among a sample of the training rows, by their mean distance from the nearest
 * few. Each sampled row is measured without itself or its group, so the novelty of a fresh row from
 * the same source is spread evenly from 0 to 1.
 */
final class Novelty {
  private static final int NEIGHBOURS = 5;

  /** A row is novel above this, and many are if their share exceeds the usual one by the gap. */
  private static final double NOVEL = 0.95;

  private static final double LEAST_GAP = 0.25;

  /** Fewer rows say nothing of their table. */
  private static final int LEAST_ROWS = 20;

  private final Profile training;
  private final double[] scales;
  private final double[][] sample;
  private final double[] usual;

  Novelty(Profile training, Columns columns) {
    this.training = training;
    scales = Vectors.of(columns.width(), k -> 1);
    int[] starts = columns.starts();
    for (int c = 0; c < starts.length; c++) {
      double deviation = Math.sqrt(Vectors.variance(training.values(starts[c])));
      if (deviation > 0 && !columns.categories().contains(columns.names().get(c))) {
        scales[starts[c]] = 1 / deviation;
      }
    }
    sample = Vectors.rows(training.sample().length, i -> scaled(training.sample()[i]));
    usual = Vectors.of(sample.length, i -> distance(sample[i], j -> !training.areKin(i, j)));
  }

  /** The share of the training rows that are less unusual than this encoded one. */
  double of(double[] row) {
    double distance = distance(scaled(row), j -> true) * (1 - 1e-9);
    return Vectors.sum(usual.length, i -> usual[i] < distance ? 1 : 0) / Math.max(1, usual.length);
  }

  /** Whether there are enough of these rows to say how many are novel. */
  static boolean canJudge(Profile rows) {
    return rows.sample().length >= LEAST_ROWS;
  }

  double novelShare(Profile rows) {
    return Vectors.sum(rows.sample().length, i -> of(rows.sample()[i]) > NOVEL ? 1 : 0)
        / rows.sample().length;
  }

  /** Whether so large a share of these rows is beyond chance. */
  boolean isMany(double share, Profile rows) {
    double n = Math.min(sample.length, training.units());
    double m = Math.min(rows.sample().length, rows.rows() * training.units() / training.rows());
    return share > 1 - NOVEL + LEAST_GAP + 8 * (1 / n + 1 / m);
  }

  private double[] scaled(double[] row) {
    return Vectors.of(scales.length, k -> scales[k] * row[k]);
  }

  private double distance(double[] row, IntPredicate isNeighbour) {
    double[] nearest = Vectors.of(NEIGHBOURS, k -> Double.POSITIVE_INFINITY);
    int seen = 0;
    for (int j = 0; j < sample.length; j++) {
      if (isNeighbour.test(j)) {
        seen++;
        double squared = Vectors.squaredDistance(row, sample[j]);
        if (squared < nearest[NEIGHBOURS - 1]) {
          nearest[NEIGHBOURS - 1] = squared;
          Arrays.sort(nearest);
        }
      }
    }
    return Arrays.stream(nearest).limit(seen).map(Math::sqrt).average().orElse(0);
  }
}
