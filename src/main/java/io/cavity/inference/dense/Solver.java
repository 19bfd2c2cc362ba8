package io.cavity.inference.dense;

import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.Inference;
import io.cavity.inference.Sites;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.kernel.Validity;
import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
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

  /**
   * K, as precisely as the tolerance needs it. Its errors add up over the n terms of every K a, and
   * a heavy row multiplies them.
   */
  Prior prior(GaussianProcess process, double[][] rows, double[] weights) {
    double heaviest = Math.max(1, Vectors.maxAbs(weights));
    return prior(process, rows, limits.tolerance() / Math.sqrt(rows.length) / heaviest);
  }

  /** K in the cheaper of its forms. */
  static Prior prior(GaussianProcess process, double[][] rows, double accuracy) {
    Prior prior =
        Footprint.of(process.algebra(), process.covariance().formula(), rows).inWeightSpace()
            ? new WeightSpacePrior(process, rows)
            : new DensePrior(process, rows, accuracy);
    try {
      Validity.requireNoOverflow(process.covariance(), Vectors.maxAbs(prior.variances()));
      return prior;
    } catch (InputException e) {
      prior.close();
      throw e;
    }
  }

  Solution solve(
      Prior prior, List<Outcome> outcomes, Solution.@Nullable Start start, Progress progress) {
    return solve(prior, outcomes, start, progress, List.of());
  }

  /** The last factor may also say what is left at the rows of some groups without them. */
  Solution solve(
      Prior prior,
      List<Outcome> outcomes,
      Solution.@Nullable Start start,
      Progress progress,
      List<GroupBatch> groups) {
    progress.update("Solving", 0);
    try (FieldEquations equations =
        new FieldEquations(limits, prior, outcomes, start, limits.tolerance(), progress)) {
      Cavities cavities = method.solve().apply(equations);
      Solution solution = solution(equations, cavities);
      return cavities
          .factor()
          .filter(last -> !groups.isEmpty())
          .flatMap(last -> last.leavingGroupsOut(solution, groups))
          .map(solution::withGroupCavities)
          .orElse(solution);
    }
  }

  Inference.Evidence differentiate(
      Prior prior, List<Outcome> outcomes, Solution.@Nullable Start start) {
    double stillness = GRADIENT_SLACK * limits.tolerance();
    try (FieldEquations equations =
        new FieldEquations(limits, prior, outcomes, start, stillness, Progress.NONE)) {
      Cavities cavities = method.solve().apply(equations);
      Solution solution = solution(equations, cavities);
      Fields fields = solution.cavities(cavities.variances());
      return new Inference.Evidence(List.of(solution), cavities.slopes().get(), List.of(fields));
    }
  }

  private Solution solution(FieldEquations equations, Cavities cavities) {
    double[] a = equations.newton.weights();
    Sites sites = cavities.sites();
    double logEvidence = equations.newton.energy(sites) + cavities.reaction();
    if (!Double.isFinite(logEvidence)) {
      throw equations.prior.process.stuck();
    }
    double[] leftOut = method.leavesOneOut() ? cavities.variances() : null;
    return new Solution(
        a, sites.precisions, sites.means, sites.forces, leftOut, logEvidence, cavities.errors());
  }
}
