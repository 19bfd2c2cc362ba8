package io.cavity.inference;

import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Tilted;
import io.cavity.numerics.RootSearch;

/**
 * The Gaussian that stands in for one row's term, at its cavity N(m, λ): the field at the row as
 * all the other rows leave it. Every method takes this one step. They differ in what they know at
 * the row: the cavity, the posterior's mean with λ, or the posterior's mean and variance.
 *
 * @param tilted the cavity once the outcome is known
 * @param capped whether λ is at a cap because no smaller would do, as happens far from the fixed
 *     point
 */
public record Site(
    RowTerm term, double cavityMean, double cavityVariance, Tilted tilted, boolean capped) {
  public static Site atCavity(RowTerm term, double mean, double variance) {
    return new Site(term, mean, variance, term.tilt(mean, variance), false);
  }

  /** Given λ, the one root of m + λ g(m) = μ. A term that pulls one way bounds it by μ. */
  public static Site withMean(RowTerm term, double mean, double cavityVariance, double guess) {
    double width = Math.sqrt(cavityVariance + term.noise());
    double least = term.side() < 0 ? mean : Double.NEGATIVE_INFINITY;
    double most = term.side() > 0 ? mean : Double.POSITIVE_INFINITY;
    RootSearch search = new RootSearch(guess, least, most, 1e-15, term.roughness());
    while (true) {
      double m = search.x();
      Tilted tilted = term.tilt(m, cavityVariance);
      if (!search.moves(tilted.mean() - mean, tilted.shrinkage(), width + Math.abs(m))) {
        return new Site(term, m, cavityVariance, tilted, false);
      }
    }
  }

  /**
   * Given the posterior's variance σ² too, so that nothing need be kept for the row. Precisions
   * add, so the cavity's share q = σ²/λ solves q + τ σ² = 1, which is nearly linear.
   */
  public static Site withMoments(RowTerm term, double mean, double variance, double cap) {
    double least = cap > 0 ? variance / cap : 0;
    RootSearch search = new RootSearch(1, least, Double.POSITIVE_INFINITY, 1e-13, term.roughness());
    double force = 0;
    double slope = 1;
    double lastShare = Double.NaN;
    double lastExcess = Double.NaN;
    while (true) {
      double share = search.x();
      Site site = withMean(term, mean, variance / share, mean - variance / share * force);
      double excess = share + site.precision() * variance - 1;
      double secant = (excess - lastExcess) / (share - lastShare);
      slope = secant > 0 ? secant : Double.isNaN(lastShare) ? slope : slope / 4;
      if (!search.moves(excess, slope, share)) {
        boolean capped = share <= least && excess > 0;
        return new Site(term, site.cavityMean, site.cavityVariance, site.tilted, capped);
      }
      force = site.force();
      lastShare = share;
      lastExcess = excess;
    }
  }

  /** The force g. */
  public double force() {
    return tilted.force();
  }

  /** The precision τ. */
  public double precision() {
    return Math.max(term.leastPrecision(), tilted.precision());
  }

  /** ln Z, the probability of the outcome under its cavity. */
  public double logZ() {
    return term.logZ(cavityMean, cavityVariance);
  }

  /**
   * ½ λ g². The site's term of the log evidence is ψ = ln Z + ½ λ g², and as a function of the
   * posterior mean, ψ′ = g and ψ″ = −τ.
   */
  public double pull() {
    return 0.5 * cavityVariance * force() * force();
  }
}
