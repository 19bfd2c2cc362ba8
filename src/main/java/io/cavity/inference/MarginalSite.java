package io.cavity.inference;

import io.cavity.numerics.Normal;

/**
 * The cavity of one row, found from the row's posterior alone: the N(m, λ) that its label turns
 * into the given mean and variance. So a sweep need keep nothing for any row. The label is +1.
 *
 * @param margin z = m/√(λ + v)
 * @param cavity λ
 * @param spread λ + v
 * @param capped whether no λ below the cap would do, as happens far from the fixed point
 */
record MarginalSite(
    double margin, double cavity, double spread, Normal.Moments tilt, boolean capped) {
  private static final int MOST_STEPS = 300;

  /**
   * For each z the variance fixes λ by a quadratic, which leaves one equation for the mean. The
   * secant method solves it inside a bracket.
   */
  static MarginalSite of(
      Likelihood likelihood, double noise, double mean, double variance, double cap) {
    double low = Double.NEGATIVE_INFINITY;
    double high = Double.POSITIVE_INFINITY;
    MarginalSite site = at(mean / Math.sqrt(variance + noise), likelihood, noise, variance, cap);
    double excess = site.mean(noise) - mean;
    double slope = (noise + site.cavity * site.tilt.variance()) / Math.sqrt(site.spread);
    for (int step = 0; step < MOST_STEPS; step++) {
      double z = site.margin;
      low = excess < 0 ? z : low;
      high = excess < 0 ? high : z;
      double next = z - excess / slope;
      if (Math.abs(next - z) <= 1e-13 * (1 + Math.abs(z))
          || high - low <= 1e-13 * (1 + Math.abs(z))) {
        break;
      }
      if (!(next > low && next < high) || (step > 8 && step % 2 == 0)) {
        next =
            Double.isFinite(high - low)
                ? (low + high) / 2
                : z - Math.signum(excess) * (1 + Math.abs(z));
      }
      site = at(next, likelihood, noise, variance, cap);
      double before = excess;
      excess = site.mean(noise) - mean;
      slope = (excess - before) / (next - z);
    }
    return site;
  }

  /** The tilted variance is λ (v + λ t)/(λ + v), where t is that of a unit field. */
  private static MarginalSite at(
      double z, Likelihood likelihood, double noise, double variance, double cap) {
    Normal.Moments tilt = likelihood.tilt(z);
    double gap = noise - variance;
    double root = Math.sqrt(gap * gap + 4 * tilt.variance() * variance * noise);
    double cavity =
        gap > 0 ? 2 * variance * noise / (gap + root) : (root - gap) / (2 * tilt.variance());
    return new MarginalSite(
        z, Math.min(cap, cavity), Math.min(cap, cavity) + noise, tilt, cavity > cap);
  }

  private double mean(double noise) {
    return (noise * margin + cavity * tilt.mean()) / Math.sqrt(spread);
  }

  /** g. */
  double force() {
    return tilt.shift() / Math.sqrt(spread);
  }

  /** r. */
  double stiffness() {
    return tilt.shift() * tilt.mean() / spread;
  }

  /** τ = r/(1 − λ r). */
  double precision(double noise) {
    return tilt.shift() * tilt.mean() / (noise + cavity * tilt.variance());
  }

  /**
   * The row's term of the objective. Its slope is g in the mean and −τ/2 in the variance, so each
   * sweep's step leads uphill.
   */
  double gain(Likelihood likelihood, double variance) {
    double shrinkage = cavity == 0 ? 0 : variance / cavity - 1;
    return likelihood.logProbability(margin)
        + (cavity * force() * force() + shrinkage - Math.log1p(shrinkage)) / 2;
  }
}
