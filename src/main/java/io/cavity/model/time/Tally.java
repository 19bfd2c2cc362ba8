package io.cavity.model.time;

import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import io.cavity.targets.Scatter;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * Weighted sums over rows, of a model's losses or a guess's. They add up across blocks and
 * processes.
 */
record Tally(double[] sums, Scatter scatter) {
  enum Sum {
    ROWS,
    WEIGHTED_ROWS,
    EVENTS,
    WEIGHT,
    BRIER,
    LOSS
  }

  private static final int SUMS = Sum.values().length;
  static final int SIZE = SUMS + Scatter.SIZE;
  static final Tally NONE = of(new double[SIZE], 0);

  /** From the {@link #numbers} that start here. */
  static Tally of(double[] numbers, int from) {
    return new Tally(
        Arrays.copyOfRange(numbers, from, from + SUMS),
        new Scatter(Arrays.copyOfRange(numbers, from + SUMS, from + SIZE)));
  }

  /** Of one row. */
  static Tally of(Outcome y, double brier, double loss) {
    double w = y.weight();
    double[] sums = {1, w == 1 ? 0 : 1, 1 - y.side(), w, w * brier, w * loss};
    return new Tally(sums, Scatter.NONE.plus(w * loss, w));
  }

  /** The groups count from 0. Without any, each row stands alone. */
  static Tally of(double[] weights, int[] groups, IntFunction<Tally> rows) {
    Tally all = NONE;
    double[] losses = new double[weights.length];
    for (int i = 0; i < weights.length; i++) {
      Tally row = rows.apply(i);
      all = all.plus(row);
      losses[i] = row.mean(Sum.LOSS);
    }
    return groups.length == 0
        ? all
        : new Tally(all.sums, Scatter.of(groups, weights, i -> losses[i]));
  }

  double[] numbers() {
    return Vectors.join(sums, scatter.sums());
  }

  Tally plus(Tally other) {
    return of(Vectors.plus(numbers(), 1, other.numbers()), 0);
  }

  double get(Sum which) {
    return sums[which.ordinal()];
  }

  /** 0 if there are no rows. */
  double mean(Sum which) {
    return get(Sum.ROWS) == 0 ? 0 : get(which) / get(Sum.WEIGHT);
  }
}
