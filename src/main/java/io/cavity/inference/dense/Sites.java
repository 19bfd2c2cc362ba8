package io.cavity.inference.dense;

import io.cavity.inference.Site;
import io.cavity.inference.SiteFinder;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.WeightedLabel;

/**
 * The {@link Site} of every row, given its posterior mean μ = (K a)_i and its cavity variance λ.
 *
 * <p>With the cavity means eliminated so, E₀ becomes Σ ψ_i(μ_i) − ½ aᵀK a. The saddle point turns
 * into a maximum, which a line search can be trusted to find.
 */
final class Sites {
  /** Each cavity's margin z = y m/√(λ + v). */
  final double[] margins;

  /** Each force g, which equals the weight a at the fixed point. */
  final double[] forces;

  final double[] stiffnesses;
  final double[] precisions;

  /** Σ ψ; −∞ if a strict likelihood meets a mean of the wrong sign. */
  final double logLikelihood;

  /** The size of the terms in that sum, which sets its rounding error. */
  final double magnitude;

  /** The search for each cavity starts from the given margin. */
  Sites(Likelihood likelihood, double[] labels, double[] cavity, double[] means, double[] guess) {
    int n = labels.length;
    margins = new double[n];
    forces = new double[n];
    stiffnesses = new double[n];
    precisions = new double[n];
    boolean strict = likelihood.isStrict();
    double sum = 0;
    double size = 0;
    for (int i = 0; i < n && sum > Double.NEGATIVE_INFINITY; i++) {
      double width = Math.signum(labels[i]) * Math.sqrt(cavity[i] + likelihood.noise());
      if (width == 0) { // the field here is zero for certain
        sum += new WeightedLabel(likelihood, labels[i]).logProbability(0, 0);
      } else if (strict && !(labels[i] * means[i] > 0)) {
        sum = Double.NEGATIVE_INFINITY;
      } else {
        SiteFinder finder = new SiteFinder(likelihood, labels[i], 0);
        Site site = finder.withMean(means[i], cavity[i], width * guess[i]);
        margins[i] = site.cavityMean() / width;
        forces[i] = site.tilted().force();
        stiffnesses[i] = site.tilted().stiffness();
        precisions[i] = site.tilted().precision();
        double logProbability = finder.logProbability(site);
        sum += logProbability + site.pull();
        size -= logProbability;
      }
    }
    logLikelihood = sum;
    magnitude = size;
  }
}
