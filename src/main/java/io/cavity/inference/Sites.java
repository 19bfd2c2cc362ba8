package io.cavity.inference;

import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** The {@link Site} of every row of one field, for the methods that renew them all at once. */
public final class Sites {

  /** Each posterior mean μ. */
  public final double[] means;

  /** Each cavity's margin z = m/√(λ + v). */
  public final double[] margins;

  /** Each force g, which equals the weight a at the fixed point. */
  public final double[] forces;

  public final double[] stiffnesses;
  public final double[] precisions;

  /** Σ ψ, and the size of its terms, which sets its rounding error. */
  private double[] sums = new double[2];

  private Sites(double[] means) {
    this.means = means;
    margins = new double[means.length];
    forces = new double[means.length];
    stiffnesses = new double[means.length];
    precisions = new double[means.length];
  }

  public static Sites atCavities(IntFunction<RowTerm> terms, Fields cavities) {
    Sites sites = new Sites(new double[cavities.count()]);
    for (int i = 0; i < cavities.count(); i++) {
      Site site = Site.atCavity(terms.apply(i), cavities.means()[i], cavities.variances()[i]);
      sites.means[i] = site.tilted().mean();
      sites.put(i, site);
    }
    return sites;
  }

  /**
   * Given each posterior mean μ and cavity variance λ, and a guess at each cavity's mean. With the
   * cavity means eliminated so, E₀ becomes Σ ψ_i(μ_i) − ½ aᵀK a. The saddle point turns into a
   * maximum, which a line search can be trusted to find.
   */
  public static Sites withMeans(
      GaussianProcess process,
      IntFunction<RowTerm> terms,
      double[] means,
      double[] cavity,
      IntToDoubleFunction guess,
      int rowsPerTask) {
    Sites sites = new Sites(means);
    boolean strict = process.likelihood().isStrict();
    Workers.Reading<double[]> run =
        (from, to) -> {
          double sum = 0;
          double size = 0;
          for (int i = from; i < to && sum > Double.NEGATIVE_INFINITY; i++) {
            RowTerm term = terms.apply(i);
            if (cavity[i] + term.noise() == 0) { // the field here is zero for certain
              sum += term.logZ(0, 0);
            } else if (strict && !(term.depth(means[i]) > 0)) {
              sum = Double.NEGATIVE_INFINITY;
            } else {
              Site site = Site.withMean(term, means[i], cavity[i], guess.applyAsDouble(i));
              sites.put(i, site);
              double logZ = site.logZ();
              sum += logZ + site.pull();
              size += Math.abs(logZ);
            }
          }
          return new double[] {sum, size};
        };
    sites.sums = process.workers().sumOverRuns(means.length, rowsPerTask, run);
    return sites;
  }

  /** Each ν = g + τ μ. */
  public double[] shifts() {
    return Vectors.of(means.length, i -> forces[i] + precisions[i] * means[i]);
  }

  private void put(int row, Site site) {
    margins[row] = site.cavityMean() / Math.sqrt(site.cavityVariance() + site.term().noise());
    forces[row] = site.force();
    stiffnesses[row] = site.tilted().stiffness();
    precisions[row] = site.precision();
  }

  /**
   * Σ ψ, of those found {@link #withMeans}; −∞ if a strict likelihood meets a mean outside its
   * outcome.
   */
  public double logLikelihood() {
    return sums[0];
  }

  public double magnitude() {
    return sums[1];
  }
}
