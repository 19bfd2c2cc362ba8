package io.cavity.inference.dense;

import io.cavity.numerics.Vectors;

/**
 * Judges from how fast TAP's rounds contract how much error they still leave. That saves the round
 * or two which would only confirm that nothing moves.
 */
final class Contraction {
  /** Late rounds contract more slowly than early ones, so the rate seen is multiplied by this. */
  private static final double CAUTION = 2;

  private static final double BEST_RATE = 0.12;

  /** Slower rounds are no guide to the next. */
  private static final double WORST_RATE = 0.7;

  private double lastSize = Double.NaN;
  private double rate = BEST_RATE;

  /**
   * The sum of all the moves to come in any probability, or infinity where it cannot be judged.
   *
   * @param residual this round's change in ln(λ + v)
   * @param before the margins z before the round
   */
  double errorLeft(double[] residual, double[] before, double[] after) {
    double size = Math.sqrt(Vectors.dot(residual, residual));
    boolean first = Double.isNaN(lastSize);
    rate = first ? rate : Math.max(rate, CAUTION * size / lastSize);
    lastSize = size;
    if (first || !(rate <= WORST_RATE)) {
      return Double.POSITIVE_INFINITY;
    }
    // The slope of Φ is 0.4 at most. A row far out in its tail still shows how the field is scaled.
    double[] moves =
        Vectors.of(before.length, i -> 0.4 * (after[i] - before[i]) / (1 + after[i] * after[i]));
    return Vectors.maxAbs(moves) * rate / (1 - rate);
  }
}
