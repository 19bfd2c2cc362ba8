package io.cavity.likelihood.quantity;

import io.cavity.numerics.Normal;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;

/**
 * A value between the ends that many rows have exactly, as a change that is mostly 0 does. It takes
 * up a whole stretch of the field, and so has a probability.
 *
 * @param share of the rows; 0 if there is no such value
 */
public record Spike(double value, double share) implements Serializable {
  public static final Spike NONE = new Spike(0, 0);

  private static final double LEAST_SHARE = 0.15;

  /** It has so many times the rows of either neighbour, which the commonest count has not. */
  private static final int HEIGHT = 8;

  static Spike among(Sample sample) {
    double[] values = sample.distinct();
    for (int k = 1; k + 1 < values.length; k++) {
      double share = sample.weightAt(values[k]) / sample.weight();
      if (share >= LEAST_SHARE
          && sample.rowsAt(values[k])
              >= HEIGHT * Math.max(sample.rowsAt(values[k - 1]), sample.rowsAt(values[k + 1]))) {
        return new Spike(values[k], share);
      }
    }
    return NONE;
  }

  boolean isAt(double label) {
    return share > 0 && label == value;
  }

  /**
   * Half the stretch that gives it its share of a Gaussian field, whose tails are the other values.
   */
  double reach(DoubleUnaryOperator warp, double[] others) {
    if (share == 0) {
      return 0;
    }
    double t = Normal.quantile((1 + share) / 2);
    double squares =
        Arrays.stream(others)
            .map(y -> Math.pow(warp.applyAsDouble(y) - warp.applyAsDouble(value), 2))
            .sum();
    return t * Math.sqrt(squares / others.length / (1 + t * t - t / Normal.millsRatio(t)));
  }
}
