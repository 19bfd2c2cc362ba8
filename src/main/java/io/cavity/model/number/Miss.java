package io.cavity.model.number;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.noise.Ladder;
import io.cavity.likelihood.quantity.Distribution;
import io.cavity.numerics.Vectors;

/**
 * How one prediction fared.
 *
 * @param low the start of its 90 % interval
 * @param crps twice the mean pinball loss of the quantiles at 0.05, 0.10, …, 0.95
 * @param loss minus the log density at the label
 */
public record Miss(
    double label, double predicted, double low, double high, double crps, double loss) {
  static Miss of(Distribution said, Outcome y) {
    return of(y.low(), said.moments().mean(), said.twentieths(), -said.logProbability(y));
  }

  /** Of any prediction that has these quantiles. */
  public static Miss of(double label, double predicted, double[] twentieths, double loss) {
    double pinball =
        Vectors.sum(
            twentieths.length,
            k -> (label - twentieths[k]) * (Ladder.twentieth(k) - (label < twentieths[k] ? 1 : 0)));
    return new Miss(
        label,
        predicted,
        twentieths[0],
        twentieths[twentieths.length - 1],
        2 * pinball / twentieths.length,
        loss);
  }

  public double residual() {
    return label - predicted;
  }

  public boolean isCovered() {
    return low <= label && label <= high;
  }
}
