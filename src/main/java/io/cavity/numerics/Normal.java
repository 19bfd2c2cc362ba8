package io.cavity.numerics;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;
import org.apache.commons.numbers.gamma.InverseErfc;

/** The standard normal density φ and distribution function Φ, exact far into the tails. */
public final class Normal {
  private static final double ROOT_HALF = Math.sqrt(0.5);
  private static final double PEAK = 1 / Math.sqrt(2 * Math.PI);

  private Normal() {}

  public static double density(double z) {
    return PEAK * Math.exp(-0.5 * z * z);
  }

  public static double cdf(double z) {
    return 0.5 * Erfc.value(-z * ROOT_HALF);
  }

  public static double quantile(double probability) {
    return -InverseErfc.value(2 * probability) / ROOT_HALF;
  }

  /** Φ(−z)/φ(z). */
  public static double millsRatio(double z) {
    return Erfcx.value(z * ROOT_HALF) / (2 * PEAK);
  }

  public static double logCdf(double z) {
    return z < 0 ? Math.log(0.5 * Erfcx.value(-z * ROOT_HALF)) - 0.5 * z * z : Math.log1p(-cdf(-z));
  }

  /**
   * The moments of N(z, 1) cut off below zero.
   *
   * @param shift ρ = φ(z)/Φ(z), how far the cut moves the mean
   * @param mean z + ρ
   * @param variance 1 − ρ (z + ρ)
   */
  public record Moments(double shift, double mean, double variance) {
    public static Moments of(double z, double shift) {
      return new Moments(shift, z + shift, 1 - shift * (z + shift));
    }
  }

  public static Moments positivePart(double z) {
    if (z > -10) {
      return Moments.of(z, 2 * PEAK / Erfcx.value(-z * ROOT_HALF));
    }
    // Here ρ ≈ −z, and both differences cancel. Laplace's continued fraction gives them directly.
    double tail = 0;
    for (int k = 24; k >= 2; k--) {
      tail = k / (tail - z);
    }
    double mean = 1 / (tail - z);
    return new Moments(mean - z, mean, mean * (tail - mean));
  }
}
