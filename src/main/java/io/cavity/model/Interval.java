package io.cavity.model;

import io.cavity.numerics.Normal;
import io.cavity.targets.Asked;
import java.util.function.DoubleUnaryOperator;

/** A range of probabilities. */
public record Interval(double low, double high) {
  /** No normal deviate that matters lies further out. */
  private static final double FARTHEST = 8;

  /**
   * The probabilities that a class's own field gives at two of its quantiles. Calibration and class
   * priors move them as far, in log odds, as they move the prediction. The tails are equal, unless
   * that would leave the prediction out; the same mass is then taken from the prediction on.
   *
   * @param at the log odds so moved, at the quantile Φ(z) of them
   */
  static Interval of(DoubleUnaryOperator at, double logOdds, double level) {
    Asked.requireInterval(level);
    double reach = Normal.quantile((1 + level) / 2);
    double low = at.applyAsDouble(-reach);
    double high = at.applyAsDouble(reach);
    if (low > logOdds) {
      high = at.applyAsDouble(Normal.quantile(Normal.cdf(crossing(at, logOdds)) + level));
    } else if (high < logOdds) {
      low = at.applyAsDouble(Normal.quantile(Normal.cdf(crossing(at, logOdds)) - level));
    }
    return new Interval(probability(Math.min(low, logOdds)), probability(Math.max(high, logOdds)));
  }

  /** Where a rising function, which may have a step, passes a value. */
  private static double crossing(DoubleUnaryOperator rising, double value) {
    double z = 0;
    for (double step = FARTHEST / 2; step > 1e-9; step /= 2) {
      z += rising.applyAsDouble(z) < value ? step : -step;
    }
    return z;
  }

  private static double probability(double logOdds) {
    return 1 / (1 + Math.exp(-logOdds));
  }

  Interval holding(double probability) {
    return new Interval(Math.min(low, probability), Math.max(high, probability));
  }
}
