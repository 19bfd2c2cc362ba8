package io.cavity.theory.olm;

import io.cavity.Require;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.GammaRatio;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.Trigamma;

/**
 * The frozen phase, where p(s) has a Poisson–Dirichlet law. Everything is a mean over the levels.
 *
 * @param x the law's parameter, which is 1/Δ at γ = 1
 */
public record Frozen(double x) {
  private static final int MOST_TRIALS = 100_000_000;

  /**
   * What N trials show, on average.
   *
   * @param spectrum m₁, m₂ and m₃: how many states are seen once, twice and three times
   */
  public record Expected(double[] spectrum, double distinct, double resolution) {}

  public Frozen {
    Require.that(x > 0 && x < 1, "The frozen phase's x", "between 0 and 1", x);
  }

  /** Ω(λ) = E Σ p^(1 + λ), for λ > x − 1. */
  public double moment(double lambda) {
    return Math.exp(
        LogGamma.value(1 + lambda - x) - LogGamma.value(1 + lambda) - LogGamma.value(1 - x));
  }

  /** Y_j, the chance that j trials give one state. */
  public double coincidence(int trials) {
    return moment(trials - 1);
  }

  public double meanEntropy() {
    return Digamma.value(1) - Digamma.value(1 - x);
  }

  public double entropyVariance() {
    return Math.max(0, x / (1 - x) + (1 - x) * Trigamma.value(2 - x) - Trigamma.value(2));
  }

  /** E m_k = binom(N, k) Beta(k − x, N − k + x)/Beta(1 − x, x), by its recurrence in k. */
  public Expected sample(int trials) {
    Require.between("{trials}", 1, MOST_TRIALS, trials);
    double states = trials * Math.exp(-LogGamma.value(x)) * GammaRatio.delta(trials - 1 + x, 1 - x);
    double[] spectrum = new double[3];
    double distinct = 0;
    double resolution = 0;
    for (int k = 1; k <= trials; k++) {
      if (k <= spectrum.length) {
        spectrum[k - 1] = states;
      }
      distinct += states;
      resolution += states * k / trials * Math.log((double) trials / k);
      states *= (trials - k) / (k + 1.0) * (k - x) / (trials - k - 1 + x);
    }
    return new Expected(spectrum, distinct, resolution);
  }
}
