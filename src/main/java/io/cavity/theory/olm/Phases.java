package io.cavity.theory.olm;

import io.cavity.Require;

/**
 * The model as n → ∞. A system of 2ⁿ states, with levels u of scale Δ, meets an environment of 2^m
 * states; both have tails exp(−z^γ). Past a critical Δ it freezes into a few states.
 *
 * @param mu μ = m/n
 */
public record Phases(double gamma, double mu) {
  public Phases {
    Require.that(gamma >= 0.05 && gamma <= 1e6, "{gamma}", "from 0.05 to 1e6", gamma);
    Require.that(mu >= 1e-9 && mu <= 1e9, "{mu}", "from 1e-9 to 1e9", mu);
  }

  /** Δc of the Gibbs model p(s) ∝ exp(β u). */
  public double gibbsBoundary() {
    return scale() / Math.min(1, gamma);
  }

  /** Δc of the true maximisation over system and environment. */
  public double argmaxBoundary() {
    // (1 + μ)^(1/γ) − μ^(1/γ), without the cancellation.
    return gamma >= 1 ? scale() : Math.pow(mu, 1 / gamma) * Math.expm1(Math.log1p(1 / mu) / gamma);
  }

  /** h = H[s]/(n ln 2) in the Gibbs model. At a jump it is the mean of both sides. */
  public double gibbsEntropy(double delta) {
    Require.positive("{delta}", delta);
    return gamma > 1 ? Math.max(0, 1 - mu / criticalMu(delta)) : step(delta, gibbsBoundary());
  }

  /** h under the true maximisation. */
  public double argmaxEntropy(double delta) {
    return gamma > 1
        ? gibbsEntropy(delta) / (1 + Math.min(Double.MAX_VALUE, 1 / criticalMu(delta)))
        : step(delta, argmaxBoundary());
  }

  /** μc of the Gibbs model, for γ ≠ 1. Disorder lies below it if γ > 1, and otherwise above it. */
  public double criticalMu(double delta) {
    Require.positive("{delta}", delta);
    return Math.pow(Math.min(1, gamma) * delta, gamma / (1 - gamma));
  }

  /** Σ/n, the logarithm of the number of states at the level u/u₀, for each bit. */
  public double levelDensity(double level) {
    return Math.log(2) * (1 - Math.pow(level, gamma));
  }

  /** At μ = 1, the line of slope −β that touches that density at the dominant level. */
  public double tangent(double delta, double level) {
    double touch = dominantLevel(delta);
    return levelDensity(touch) - gamma * delta * Math.log(2) * (level - touch);
  }

  /** The level u/u₀ that holds the weight in the Gibbs model. */
  public double dominantLevel(double delta) {
    return Math.pow(1 - gibbsEntropy(delta), 1 / gamma);
  }

  /** Refuses a Δ at which the Gibbs model is not frozen. */
  public Frozen frozen(double delta) {
    Require.that(
        delta > gibbsBoundary() && Double.isFinite(delta),
        "In the frozen phase, {delta}",
        "above " + (float) gibbsBoundary(),
        delta);
    return new Frozen(scale() / delta);
  }

  /** The Δ at which the top levels of system and environment compete, μ^(1/γ − 1). */
  private double scale() {
    return Math.pow(mu, 1 / gamma - 1);
  }

  private static double step(double delta, double boundary) {
    Require.positive("{delta}", delta);
    return Math.abs(delta - boundary) <= 1e-14 * boundary ? 0.5 : delta < boundary ? 1 : 0;
  }
}
