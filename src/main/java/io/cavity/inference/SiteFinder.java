package io.cavity.inference;

import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Tilted;
import io.cavity.likelihood.WeightedLabel;
import io.cavity.numerics.RootSearch;

/**
 * Finds the {@link Site} of one label from the posterior at its row: the cavity that the label
 * would turn into it.
 *
 * @param label ±1, times the row's weight
 * @param extraNoise a variance that is added to the field before the likelihood sees it
 */
public record SiteFinder(Likelihood likelihood, double label, double extraNoise) {
  public double sign() {
    return Math.signum(label);
  }

  /** What the label makes of a cavity. */
  public Tilted tilt(double mean, double variance) {
    return new WeightedLabel(likelihood, label)
        .tilt(mean, variance + extraNoise)
        .withoutNoise(extraNoise, mean, variance);
  }

  /** Given λ, the one root of m + λ g(m) = μ. A label pulls towards its own sign, so y m ≤ y μ. */
  public Site withMean(double mean, double cavityVariance, double guess) {
    double width = Math.sqrt(cavityVariance + extraNoise + likelihood.noise());
    double sign = sign();
    RootSearch search = new RootSearch(sign * guess, Double.NEGATIVE_INFINITY, sign * mean, 1e-15);
    while (true) {
      double m = sign * search.x();
      Tilted tilted = tilt(m, cavityVariance);
      if (!search.moves(sign * (tilted.mean() - mean), tilted.shrinkage(), width + Math.abs(m))) {
        return new Site(m, cavityVariance, tilted, false);
      }
    }
  }

  /**
   * Given the posterior's variance σ² too, so that nothing need be kept for the row. Precisions
   * add, so the cavity's share q = σ²/λ solves q + τ σ² = 1, which is nearly linear.
   */
  public Site withMoments(double mean, double variance, double cap) {
    double least = cap > 0 ? variance / cap : 0;
    RootSearch search = new RootSearch(1, least, Double.POSITIVE_INFINITY, 1e-13);
    double force = 0;
    double slope = 1;
    double lastShare = Double.NaN;
    double lastExcess = Double.NaN;
    while (true) {
      double share = search.x();
      Site site = withMean(mean, variance / share, mean - variance / share * force);
      double excess = share + site.tilted().precision() * variance - 1;
      double secant = (excess - lastExcess) / (share - lastShare);
      slope = secant > 0 ? secant : Double.isNaN(lastShare) ? slope : slope / 4;
      if (!search.moves(excess, slope, share)) {
        return new Site(
            site.cavityMean(), site.cavityVariance(), site.tilted(), share <= least && excess > 0);
      }
      force = site.tilted().force();
      lastShare = share;
      lastExcess = excess;
    }
  }

  /** ln Z, the probability of the label under its cavity. */
  public double logProbability(Site site) {
    return new WeightedLabel(likelihood, label)
        .logProbability(site.cavityMean(), site.cavityVariance() + extraNoise);
  }
}
