package io.cavity.inference;

import io.cavity.Progress;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Slopes;
import io.cavity.linalg.Algebra;
import org.jspecify.annotations.Nullable;

/**
 * Solves the mean-field equations, or throws a {@link io.cavity.ConvergenceException}. Labels are
 * ±1. A solver keeps nothing between calls: a warm start is an argument.
 *
 * @param tolerance how far a probability may be from its value at the fixed point
 * @param maxIterations a limit on TAP's rounds, or on the other methods' Newton steps
 */
public record Solver(Method method, double tolerance, int maxIterations) {
  /**
   * A solution with the derivatives of its log evidence.
   *
   * @param flipSlope in κ
   */
  public record Gradient(Solution solution, Slopes slopes, double flipSlope) {}

  public Solver withTolerance(double other) {
    return new Solver(method, other, maxIterations);
  }

  /** K, as precisely as this solver's tolerance needs it. */
  public Prior prior(
      Algebra algebra, Covariance covariance, Likelihood likelihood, double[][] rows) {
    return Prior.of(
        algebra,
        covariance,
        rows,
        variances -> Rounding.forMatrix(tolerance, variances, likelihood));
  }

  public Solution solve(Prior prior, double[] labels, Likelihood likelihood) {
    return solve(prior, labels, likelihood, null, Progress.NONE);
  }

  public Solution solve(
      Prior prior,
      double[] labels,
      Likelihood likelihood,
      Solution.@Nullable Start start,
      Progress progress) {
    try (FixedPoint point = new FixedPoint(this, prior, labels, likelihood, progress)) {
      return point.find(start);
    }
  }

  public Gradient differentiate(
      Prior prior, double[] labels, Likelihood likelihood, Solution.@Nullable Start start) {
    try (FixedPoint point = new FixedPoint(this, prior, labels, likelihood, Progress.NONE)) {
      return point.differentiate(start);
    }
  }
}
