package io.cavity.likelihood.quantity;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.noise.Ladder;
import io.cavity.numerics.Vectors;

/** That of a new outcome at one row, in the target's units. */
public interface Distribution {
  /** Its first two moments. */
  record Moments(double mean, double deviation) {}

  Moments moments();

  double quantile(double level);

  /** The quantiles at 0.05, 0.10, …, 0.95. */
  default double[] twentieths() {
    return Vectors.of(Ladder.TWENTIETHS, k -> quantile(Ladder.twentieth(k)));
  }

  /** The chance of an outcome above this value. */
  double above(double value);

  /** The chance of this value or a higher one. */
  default double atLeast(double value) {
    return above(Math.nextDown(value));
  }

  /** The logarithm of its density at a measurement, or of its probability otherwise. */
  double logProbability(Outcome y);

  /** The variance, on the field's scale, with which one more outcome would measure the field. */
  double noise();
}
