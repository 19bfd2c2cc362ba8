package io.cavity.inference;

import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;

/**
 * When single precision is enough. It rounds K by about 1e-7 of its largest entry, and that is to
 * be compared with the noise v, the least that λ + v can be. So large variances, little noise and
 * tight tolerances are always finished in double precision.
 */
public final class Rounding {
  /** Smaller matrices take too little time to matter. */
  private static final int LEAST_ROWS = 400;

  /** The error in a probability for each unit of K_ii/v, with a margin over what was measured. */
  private static final double ERROR = 3e-7;

  private Rounding() {}

  /** The precision of K or of a factor, for probabilities of this accuracy. */
  public static Precision of(
      double accuracy, double[] priorVariances, ObservationModel likelihood) {
    double noise = likelihood.noise();
    double largest = Vectors.maxAbs(priorVariances);
    boolean single =
        priorVariances.length >= LEAST_ROWS
            && likelihood.isLogConcave() // negative precisions cancel positive ones
            && largest > 1e-10
            && noise < 1e10
            && ERROR * Math.max(1, largest / noise) <= accuracy;
    return single ? Precision.SINGLE : Precision.DOUBLE;
  }

  /**
   * How many times more the firmest of these sites feels rounding than one of precision 1/v. Heavy
   * rows have firmer sites, and so has noise with a narrow core.
   */
  public static double firmness(double[] precisions, ObservationModel likelihood) {
    return Math.max(1, Vectors.maxAbs(precisions) * likelihood.noise());
  }

  /**
   * A share of the variance to add to every covariance. It is lost in rounding, but keeps products
   * clear of the subnormal numbers on which some processors crawl.
   */
  public static double lift(Precision digits) {
    return digits == Precision.SINGLE ? 1e-9 : 0;
  }

  /** The least |τ| K_ii. Less would change nothing, and zero would leave a cavity undefined. */
  public static double leastPrecision(Precision digits) {
    return digits == Precision.SINGLE ? 1e-10 : 1e-30;
  }
}
