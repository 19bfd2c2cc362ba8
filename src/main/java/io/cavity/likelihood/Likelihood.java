package io.cavity.likelihood;

import io.cavity.parameter.Parameterised;
import java.io.Serializable;

/**
 * The probability p(y | h) of a label y = ±1, given the field h at its row. The two labels'
 * probabilities sum to 1, and that of +1 rises with h. Solvers meet it only averaged over a
 * Gaussian field, as Z(m, λ) = ∫ p(y | h) N(h; m, λ) dh.
 *
 * <p>To use one by name, list its class in {@code
 * META-INF/services/io.cavity.likelihood.Likelihood}.
 */
public interface Likelihood extends Parameterised<Likelihood>, Serializable {

  /** ln Z. At variance 0 it is the log density ln p(y | h). */
  double logProbability(double label, double mean, double variance);

  /** What the label makes of the field N(mean, variance). */
  Tilted tilt(double label, double mean, double variance);

  /**
   * v, the squared width of field over which the label turns: 1 for Φ(h), 0 for a step. It is
   * either a constant or the parameter named "noise", in which case only the ratio of K to v may
   * matter.
   */
  double noise();

  /** Whether ln p is concave in the field. Otherwise sites may have negative precisions. */
  boolean isLogConcave();

  /** Whether a field of the wrong sign is impossible. */
  default boolean isStrict() {
    return noise() == 0 && logProbability(1, -1, 0) == Double.NEGATIVE_INFINITY;
  }

  /** The margin z = m/√(λ + v). A field that is zero for certain favours neither label. */
  default double margin(double mean, double variance) {
    return mean == 0 ? 0 : mean / Math.sqrt(variance + noise());
  }
}
