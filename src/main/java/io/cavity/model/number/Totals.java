package io.cavity.model.number;

import io.cavity.numerics.Vectors;
import io.cavity.targets.Scatter;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Weighted sums over {@link Miss misses}, which add up across blocks and processes.
 *
 * @param centre what the labels are summed about, so that their variance keeps its digits
 */
@SuppressWarnings("EnumOrdinal") // the order of the sums is part of the file format
record Totals(double centre, double[] sums, Scatter scatter) {
  enum Sum {
    ROWS,
    WEIGHTED_ROWS,
    WEIGHT,
    LABELS,
    SQUARED_LABELS,
    SQUARED_ERRORS,
    ERRORS,
    CRPS,
    COVERED,
    LOSS
  }

  private static final int SUMS = Sum.values().length;
  static final int SIZE = SUMS + Scatter.SIZE;

  static Totals none(double centre) {
    return of(centre, new double[SIZE]);
  }

  /** From {@link #numbers}. */
  static Totals of(double centre, double[] numbers) {
    return new Totals(
        centre, Arrays.copyOf(numbers, SUMS), new Scatter(Arrays.copyOfRange(numbers, SUMS, SIZE)));
  }

  /** The groups count from 0. Without any, each row stands alone. */
  static Totals of(double centre, double[] weights, int[] groups, IntFunction<Miss> misses) {
    Totals all = none(centre);
    double[] losses = new double[groups.length];
    for (int i = 0; i < weights.length; i++) {
      Miss miss = misses.apply(i);
      all = all.plus(miss, weights[i]);
      if (groups.length > 0) {
        losses[i] = miss.loss();
      }
    }
    return groups.length == 0
        ? all
        : new Totals(centre, all.sums, Scatter.of(groups, weights, i -> losses[i]));
  }

  double[] numbers() {
    return Vectors.join(sums, scatter.sums());
  }

  Totals plus(Miss miss, double w) {
    double y = miss.label() - centre;
    double error = Math.abs(miss.residual());
    double[] own = {
      1,
      w == 1 ? 0 : 1,
      w,
      w * y,
      w * y * y,
      w * error * error,
      w * error,
      w * miss.crps(),
      miss.isCovered() ? w : 0,
      w * miss.loss()
    };
    return new Totals(centre, Vectors.plus(sums, 1, own), scatter.plus(w * miss.loss(), w));
  }

  Totals plus(Totals other) {
    double shift = other.centre - centre;
    double[] both = Vectors.plus(sums, 1, other.sums);
    both[Sum.LABELS.ordinal()] += shift * other.get(Sum.WEIGHT);
    both[Sum.SQUARED_LABELS.ordinal()] +=
        shift * (2 * other.get(Sum.LABELS) + shift * other.get(Sum.WEIGHT));
    return new Totals(
        centre, both, new Scatter(Vectors.plus(scatter.sums(), 1, other.scatter.sums())));
  }

  double get(Sum which) {
    return sums[which.ordinal()];
  }

  /** 0 if there are no rows. */
  double mean(Sum which) {
    return get(Sum.ROWS) == 0 ? 0 : get(which) / get(Sum.WEIGHT);
  }
}
