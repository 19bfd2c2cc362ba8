package io.cavity.inference.dense;

import io.cavity.inference.Failures;
import io.cavity.inference.Rounding;
import io.cavity.inference.Solution;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * Laplace's approximation: with λ = 0, a = g is the posterior's mode, and τ the curvature of ln p
 * there. The evidence is not stationary in the mode, so its slope has a part that comes from the
 * mode's moving.
 */
public final class Laplace implements DenseMethod {
  /** The step of a central difference, in widths of the likelihood's turn. */
  private static final double STEP = 1e-4;

  @Override
  public Cavities solve(
      FieldEquations equations, Solution.@Nullable Start start, double stillness) {
    Prior prior = equations.prior;
    ObservationModel likelihood = equations.likelihood;
    double[] none = new double[equations.outcomes.size()];
    Sites sites = equations.solveAt(none, start);
    Precision digits =
        Rounding.forFactor(equations.limits.tolerance(), prior.variances(), likelihood);
    Factor factor =
        equations.keep(
            prior.factor(sites.precisions, digits).orElseThrow(() -> Failures.stuck(likelihood)));
    return new Cavities(
        none,
        sites,
        Cavities.reaction(none, sites.precisions, factor),
        () -> slopes(equations, sites, factor),
        equations.newton.decrements());
  }

  /** With b = (I + T K)⁻¹ ∂(reaction)/∂μ, G is R − a bᵀ − b aᵀ. */
  private static Slopes slopes(FieldEquations equations, Sites sites, Factor factor) {
    int n = equations.outcomes.size();
    double[] cavity = equations.prior.finiteOrPrior(factor.cavityVariances());

    double[] b =
        factor.solve(
            Vectors.of(
                n,
                i -> {
                  RowTerm term = equations.likelihood.of(equations.outcomes.get(i));
                  double step = STEP * Math.sqrt(equations.noises[i]);
                  double mode = equations.newton.means()[i];
                  double change =
                      (term.tilt(mode + step, 0).stiffness()
                              - term.tilt(mode - step, 0).stiffness())
                          / (2 * step);
                  return -0.5 * change * cavity[i] / (1 + cavity[i] * sites.precisions[i]);
                }));
    Slopes surplus = equations.prior.slopes(b, new double[n]);
    return factor
        .slopes(Vectors.plus(equations.newton.weights(), 1, b), null)
        .plus(surplus.times(-1));
  }

  @Override
  public int matrices() {
    return 3;
  }
}
