package io.cavity.inference;

import io.cavity.numerics.Normal;

/**
 * What one label says about a Gaussian field.
 *
 * @param logProbability ln Z
 * @param force g = ∂ ln Z/∂m
 * @param stiffness r = −∂g/∂m
 */
record Site(double logProbability, double force, double stiffness) {
  /**
   * At a field of this mean.
   *
   * @param spread the field's variance plus the noise. At zero the label is a coin toss.
   */
  static Site of(Likelihood likelihood, double label, double mean, double spread) {
    if (spread == 0) {
      return new Site(Math.log(0.5), 0, 0);
    }
    double margin = label * mean / Math.sqrt(spread);
    Normal.Moments tilt = likelihood.tilt(margin);
    return new Site(
        likelihood.logProbability(margin),
        label * tilt.shift() / Math.sqrt(spread),
        tilt.shift() * tilt.mean() / spread);
  }
}
