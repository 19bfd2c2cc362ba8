package io.cavity.inference;

import io.cavity.numerics.Normal;

/**
 * What each row's label says, given its posterior mean μ = (K a)_i and its cavity variance λ. The
 * cavity mean m is the one root of m + λ g(m) = μ.
 *
 * <p>With m eliminated so, E₀ becomes Σ ψ_i(μ_i) − ½ aᵀK a, where ψ = ln Z + ½ λ g², ψ′ = g and ψ″
 * = −τ. The saddle point turns into a maximum, which a line search can be trusted to find.
 */
final class Sites {
  private static final int MAX_ROOT_STEPS = 200;

  /** z = y m/√(λ + v). */
  final double[] margins;

  /** g = ∂ ln Z/∂m, which equals the weight a at the fixed point. */
  final double[] forces;

  /** r = −∂g/∂m. */
  final double[] stiffnesses;

  /** τ = r/(1 − λ r). Negative for a label that looks flipped. */
  final double[] precisions;

  /** Σ ψ; −∞ if a strict likelihood meets a mean of the wrong sign. */
  final double logLikelihood;

  /** The size of the terms in that sum, which sets its rounding error. */
  final double magnitude;

  /** The search for each root starts from the given margin. */
  Sites(Likelihood likelihood, double[] labels, double[] cavity, double[] means, double[] guess) {
    int n = labels.length;
    margins = new double[n];
    forces = new double[n];
    stiffnesses = new double[n];
    precisions = new double[n];
    double sum = 0;
    double size = 0;
    for (int i = 0; i < n && sum > Double.NEGATIVE_INFINITY; i++) {
      double total = cavity[i] + likelihood.noise();
      if (total == 0) { // the field here is zero for certain, so the label is a coin toss
        sum += Math.log(0.5);
        continue;
      }
      double target = labels[i] * means[i] / Math.sqrt(total);
      if (likelihood.isStrict() && !(target > 0)) {
        sum = Double.NEGATIVE_INFINITY;
        continue;
      }
      double signal = cavity[i] / total;
      double noise = likelihood.noise() / total;
      Normal.Moments tilt = findMargin(i, likelihood, signal, noise, target, guess[i]);
      forces[i] = labels[i] * tilt.shift() / Math.sqrt(total);
      stiffnesses[i] = tilt.shift() * tilt.mean() / total;
      precisions[i] = stiffnesses[i] / (noise + signal * tilt.variance());
      double logZ = likelihood.logProbability(margins[i]);
      sum += logZ + 0.5 * cavity[i] * forces[i] * forces[i];
      size -= logZ;
    }
    logLikelihood = sum;
    magnitude = size;
  }

  /**
   * Solves noise·z + signal·(z + ρ(z)) = target, the shares summing to 1. The left side rises with
   * z and lies above it, so Newton's method can be kept inside a bracket.
   */
  private Normal.Moments findMargin(
      int row, Likelihood likelihood, double signal, double noise, double target, double guess) {
    double low = Double.NEGATIVE_INFINITY;
    double high = target;
    double z = Math.min(guess, target);
    double lastMove = Double.POSITIVE_INFINITY;
    for (int step = 0; ; step++) {
      Normal.Moments tilt = likelihood.tilt(z);
      double excess = noise * z + signal * tilt.mean() - target;
      double next = Math.min(target, z - excess / (noise + signal * tilt.variance()));
      double move = Math.abs(next - z);
      double scale = 1 + Math.abs(z);
      boolean onlyRounding = move < 1e-10 * scale && move > 0.5 * lastMove;
      if (move <= 1e-15 * scale || onlyRounding || step == MAX_ROOT_STEPS) {
        margins[row] = z;
        return tilt;
      }
      if (excess > 0) {
        high = z;
      } else {
        low = z;
      }
      boolean stalls = move > 0.5 * lastMove || next < low || next > high;
      z = stalls && low > Double.NEGATIVE_INFINITY ? (low + high) / 2 : next;
      lastMove = move;
    }
  }
}
