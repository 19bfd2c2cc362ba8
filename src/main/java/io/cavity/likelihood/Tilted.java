package io.cavity.likelihood;

/**
 * A Gaussian field N(m, λ) once its label is known. The last two numbers follow from the first two,
 * but far in a tail those differences lose every digit, so a likelihood may find them otherwise.
 *
 * @param force g = ∂ ln Z/∂m
 * @param stiffness r = −∂g/∂m
 * @param mean the new mean, m + λ g
 * @param shrinkage the new variance over the old, 1 − λ r
 */
public record Tilted(double force, double stiffness, double mean, double shrinkage) {
  public static Tilted of(double mean, double variance, double force, double stiffness) {
    return new Tilted(force, stiffness, mean + variance * force, 1 - variance * stiffness);
  }

  /**
   * τ = r/(1 − λ r), the precision that the label adds. It is negative for one that looks flipped.
   */
  public double precision() {
    return stiffness / shrinkage;
  }

  /** The same for a field N(m, λ) alone, if this is for that field plus noise. */
  public Tilted withoutNoise(double noise, double oldMean, double oldVariance) {
    double total = oldVariance + noise;
    if (noise == 0) {
      return this;
    }
    double own = (noise * oldMean + oldVariance * mean) / total;
    return new Tilted(force, stiffness, own, (noise + oldVariance * shrinkage) / total);
  }
}
