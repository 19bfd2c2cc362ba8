package io.cavity.inference.dense;

import io.cavity.Progress;
import io.cavity.inference.Failures;
import io.cavity.inference.Inference;
import io.cavity.inference.Rounding;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.linalg.Algebra;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Solves one field by a dense method, or throws a {@link io.cavity.ConvergenceException}. A solver
 * keeps nothing between calls: a warm start is an argument.
 */
public record Solver(DenseMethod method, SolverLimits limits) {
  /**
   * The evidence is stationary in λ, and its gradient sums over all rows, so the one row whose λ
   * moves most may move this many times more than when each row's probability matters.
   */
  private static final double GRADIENT_SLACK = 50;

  /** K, as precisely as this solver's tolerance needs it. */
  Prior prior(
      Algebra algebra, Covariance covariance, ObservationModel likelihood, double[][] rows) {
    return Priors.of(
        algebra,
        covariance,
        rows,
        variances -> Rounding.forMatrix(limits.tolerance(), variances, likelihood));
  }

  Solution solve(
      Prior prior,
      List<Outcome> outcomes,
      ObservationModel likelihood,
      Solution.@Nullable Start start,
      Progress progress) {
    progress.update("Solving", 0);
    try (FieldEquations equations =
        new FieldEquations(limits, prior, outcomes, likelihood, progress)) {
      return solution(equations, method.solve(equations, start, limits.tolerance()));
    }
  }

  Inference.Evidence differentiate(
      Prior prior,
      List<Outcome> outcomes,
      ObservationModel likelihood,
      Solution.@Nullable Start start) {
    try (FieldEquations equations =
        new FieldEquations(limits, prior, outcomes, likelihood, Progress.NONE)) {
      Cavities cavities = method.solve(equations, start, GRADIENT_SLACK * limits.tolerance());
      Solution solution = solution(equations, cavities);
      return new Inference.Evidence(
          List.of(solution),
          cavities.slopes().get(),
          List.of(solution.cavities(cavities.variances())));
    }
  }

  private Solution solution(FieldEquations equations, Cavities cavities) {
    Newton newton = equations.newton;
    Sites sites = cavities.sites();
    double logEvidence = newton.energy(sites) + cavities.reaction();
    if (!Double.isFinite(logEvidence)) {
      throw Failures.stuck(equations.likelihood);
    }
    double[] leftOut = method.leavesOneOut() ? cavities.variances() : null;
    return new Solution(
        newton.weights(),
        sites.precisions,
        newton.means(),
        sites.forces,
        leftOut,
        logEvidence,
        cavities.errors());
  }
}
