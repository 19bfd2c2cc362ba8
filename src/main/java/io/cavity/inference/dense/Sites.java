package io.cavity.inference.dense;

import io.cavity.inference.Site;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.numerics.Vectors;
import java.util.List;

/**
 * The {@link Site} of every row, given its posterior mean μ = (K a)_i and its cavity variance λ.
 *
 * <p>With the cavity means eliminated so, E₀ becomes Σ ψ_i(μ_i) − ½ aᵀK a. The saddle point turns
 * into a maximum, which a line search can be trusted to find.
 */
final class Sites {
  /** Each cavity's margin z = m/√(λ + v). */
  final double[] margins;

  /** Each λ + v. */
  final double[] spreads;

  /** Each force g, which equals the weight a at the fixed point. */
  final double[] forces;

  final double[] stiffnesses;
  final double[] precisions;

  /** Σ ψ; −∞ if a strict likelihood meets a mean outside its outcome. */
  final double logLikelihood;

  /** The size of the terms in that sum, which sets its rounding error. */
  final double magnitude;

  /** The search for each cavity starts from the given margin. */
  Sites(
      ObservationModel likelihood,
      List<Outcome> outcomes,
      double[] cavity,
      double[] means,
      double[] guess) {
    int n = outcomes.size();
    margins = new double[n];
    spreads = Vectors.of(n, i -> cavity[i] + likelihood.of(outcomes.get(i)).noise());
    forces = new double[n];
    stiffnesses = new double[n];
    precisions = new double[n];
    boolean strict = likelihood.isStrict();
    double sum = 0;
    double size = 0;
    for (int i = 0; i < n && sum > Double.NEGATIVE_INFINITY; i++) {
      RowTerm term = likelihood.of(outcomes.get(i));
      double width = Math.sqrt(spreads[i]);
      if (width == 0) { // the field here is zero for certain
        sum += term.logZ(0, 0);
      } else if (strict && !(term.depth(means[i]) > 0)) {
        sum = Double.NEGATIVE_INFINITY;
      } else {
        Site site = Site.withMean(term, means[i], cavity[i], width * guess[i]);
        margins[i] = site.cavityMean() / width;
        forces[i] = site.force();
        stiffnesses[i] = site.tilted().stiffness();
        precisions[i] = site.precision();
        double logProbability = site.logZ();
        sum += logProbability + site.pull();
        size += Math.abs(logProbability);
      }
    }
    logLikelihood = sum;
    magnitude = size;
  }
}
