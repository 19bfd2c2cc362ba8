package io.cavity.inference;

import io.cavity.numerics.Normal;
import java.io.Serializable;

/**
 * p(y | h) = κ + (1 − 2κ) Φ(y h/√v). Over a Gaussian field of mean m and variance λ it averages to
 * Z(z) = κ + (1 − 2κ) Φ(z), with the margin z = y m/√(λ + v).
 *
 * @param noise v, the variance of noise on the field: 1 is probit, 0 a step
 * @param flip κ, the chance that a label is flipped
 */
public record Likelihood(double noise, double flip) implements Serializable {
  public Likelihood {
    if (!(noise >= 0 && noise < Double.POSITIVE_INFINITY && flip >= 0 && flip < 0.5)) {
      throw new IllegalArgumentException(
          "Expected noise ≥ 0 and 0 ≤ flip < 0.5, found %s and %s".formatted(noise, flip));
    }
  }

  /** Whether a field of the wrong sign is impossible. */
  public boolean isStrict() {
    return noise == 0 && flip == 0;
  }

  /**
   * Whether ln p is smooth and concave in the field, so that any start reaches the same solution.
   */
  public boolean isSmoothAndConcave() {
    return noise > 0 && flip == 0;
  }

  /** z for the label +1. A field that is zero for certain favours neither label. */
  public double margin(double mean, double variance) {
    return mean == 0 ? 0 : mean / Math.sqrt(variance + noise);
  }

  /** Z. */
  public double probability(double margin) {
    return flip + (1 - 2 * flip) * Normal.cdf(margin);
  }

  /** ln Z. */
  public double logProbability(double margin) {
    return flip == 0 ? Normal.logCdf(margin) : Math.log(probability(margin));
  }

  /**
   * The first two derivatives of ln Z, as moments of a unit Gaussian field once its label is known:
   * the shift is ∂ ln Z/∂z, and the variance is 1 + ∂² ln Z/∂z².
   */
  Normal.Moments tilt(double margin) {
    return flip == 0
        ? Normal.positivePart(margin)
        : Normal.Moments.of(margin, (1 - 2 * flip) * Normal.density(margin) / probability(margin));
  }

  /** ∂ ln Z/∂κ. */
  double flipSlope(double margin) {
    return (1 - 2 * Normal.cdf(margin)) / probability(margin);
  }
}
