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
@SuppressWarnings("EnumOrdinal") // the order of the sums is part of the file format
record TimeSums(double[] sums, Scatter scatter) {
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
  static final TimeSums NONE = of(new double[SIZE], 0);

  /** From the {@link #numbers} that start here. */
  static TimeSums of(double[] numbers, int from) {
    return new TimeSums(
        Arrays.copyOfRange(numbers, from, from + SUMS),
        new Scatter(Arrays.copyOfRange(numbers, from + SUMS, from + SIZE)));
  }

  /** Of one row. */
  static TimeSums of(Outcome y, double brier, double loss) {
    double w = y.weight();
    double[] sums = {1, w == 1 ? 0 : 1, 1 - y.side(), w, w * brier, w * loss};
    return new TimeSums(sums, Scatter.NONE.plus(w * loss, w));
  }

  /** The groups count from 0. Without any, each row stands alone. */
  static TimeSums of(double[] weights, int[] groups, IntFunction<TimeSums> rows) {
    TimeSums all = NONE;
    double[] losses = new double[weights.length];
    for (int i = 0; i < weights.length; i++) {
      TimeSums row = rows.apply(i);
      all = all.plus(row);
      losses[i] = row.mean(Sum.LOSS);
    }
    return groups.length == 0
        ? all
        : new TimeSums(all.sums, Scatter.of(groups, weights, i -> losses[i]));
  }

  double[] numbers() {
    return Vectors.join(sums, scatter.sums());
  }

  TimeSums plus(TimeSums other) {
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
