package io.cavity.inference.dense;

import io.cavity.inference.Sites;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.function.Supplier;

/**
 * Laplace's approximation: with λ = 0, a = g is the posterior's mode, and τ the curvature of ln p
 * there. The evidence is not stationary in the mode, so its slope has a part that comes from the
 * mode's moving.
 */
final class Laplace {
  /** The step of a central difference, in widths of the likelihood's turn. */
  private static final double STEP = 1e-4;

  private Laplace() {}

  static Cavities solve(FieldEquations equations) {
    Prior prior = equations.prior;
    double[] none = new double[equations.outcomes.size()];
    Sites sites = equations.solveAt(none);
    Precision digits =
        equations.newton.precisionFor(equations.limits.tolerance(), sites.precisions);
    Factor factor =
        equations.newton.refactor(sites.precisions, digits).orElseThrow(prior.process::stuck);
    double reaction = Cavities.reaction(none, sites.precisions, factor);
    Supplier<Slopes> slopes = () -> slopes(equations, sites, factor);
    return new Cavities(none, sites, reaction, slopes, equations.newton.decrements());
  }

  /** With b = (I + T K)⁻¹ ∂(reaction)/∂μ, G is R − a bᵀ − b aᵀ. */
  private static Slopes slopes(FieldEquations equations, Sites sites, Factor factor) {
    int n = equations.outcomes.size();
    double[] cavity = equations.prior.finiteOrPrior(factor.cavityVariances());

    double[] rises = new double[n];
    for (int i = 0; i < n; i++) {
      RowTerm term = equations.prior.process.likelihood().of(equations.outcomes.get(i));
      double step = STEP * Math.sqrt(equations.noises[i]);
      double above = term.tilt(sites.means[i] + step, 0).stiffness();
      double change = (above - term.tilt(sites.means[i] - step, 0).stiffness()) / (2 * step);
      rises[i] = -0.5 * change * cavity[i] / (1 + cavity[i] * sites.precisions[i]);
    }
    double[] b = factor.solve(rises);
    Slopes surplus = equations.prior.slopes(b, new double[n]);
    return factor
        .slopes(Vectors.plus(equations.newton.weights(), 1, b), null)
        .plus(surplus.times(-1));
  }
}
