package io.cavity.parameter;

import io.cavity.numerics.Vectors;

/** The prior on the coordinates of one parameter's values. */
@FunctionalInterface
public interface Hyperprior {
  /**
   * The scale of a Cauchy prior on one value about the mean of them all. Its narrow peak holds the
   * many columns that only fit noise, and its long tail frees the few that matter.
   */
  double COLUMN_SPREAD = 0.5;

  /** Minus the log density at x, up to a constant. Its gradient is added to the array given. */
  double penalty(double[] x, double[] gradient);

  /**
   * A normal prior. Of several values it is their mean that has it, and each is drawn towards that
   * mean.
   */
  static Hyperprior around(double centre, double spread) {
    return (x, gradient) -> {
      double mean = Vectors.mean(x);
      double offset = (mean - centre) / spread;
      double penalty = offset * offset / 2;
      double pullOnMean = offset / spread;
      for (int i = 0; i < x.length; i++) {
        double deviation = (x[i] - mean) / COLUMN_SPREAD;
        double pull = 2 * deviation / (1 + deviation * deviation) / COLUMN_SPREAD;
        penalty += Math.log1p(deviation * deviation);
        gradient[i] += pull;
        pullOnMean -= pull;
      }
      for (int i = 0; i < x.length; i++) {
        gradient[i] += pullOnMean / x.length;
      }
      return penalty;
    };
  }

  /** Each value by itself is normal about 0. */
  static Hyperprior normal(double spread) {
    return (x, gradient) -> {
      Vectors.add(gradient, 1 / (spread * spread), x, 0, x.length);
      return Vectors.dot(x, x) / (2 * spread * spread);
    };
  }

  /** Each value by itself has Student's distribution about 0. */
  static Hyperprior student(double degrees, double scale) {
    double width = degrees * scale * scale;
    return (x, gradient) -> {
      double penalty = 0;
      for (int i = 0; i < x.length; i++) {
        gradient[i] += (degrees + 1) * x[i] / (width + x[i] * x[i]);
        penalty += (degrees + 1) / 2 * Math.log1p(x[i] * x[i] / width);
      }
      return penalty;
    };
  }
}
