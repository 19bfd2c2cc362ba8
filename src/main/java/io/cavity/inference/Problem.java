package io.cavity.inference;

import io.cavity.Progress;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Slopes;
import io.cavity.linalg.Algebra;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rows with one or more sets of labels ±1, each to be solved under the same prior.
 *
 * @param together how many of the sets there is memory to solve at once
 */
public record Problem(
    Algebra algebra, Solver solver, double[][] rows, List<double[]> labels, int together)
    implements Tunable {
  @Override
  public double tolerance() {
    return solver.tolerance();
  }

  @Override
  public Problem withTolerance(double tolerance) {
    return new Problem(algebra, solver.withTolerance(tolerance), rows, labels, together);
  }

  @Override
  public Trial at(Covariance covariance, Likelihood likelihood) {
    Prior prior = prior(covariance, likelihood);
    return new Trial() {
      @Override
      public List<Solution> solve(List<Solution.Start> starts) {
        return Problem.this.solve(prior, likelihood, starts, Progress.NONE).stream()
            .map(s -> s.with(LeaveOneOut.estimate(s, prior, likelihood).variances()))
            .toList();
      }

      @Override
      public Evidence differentiate(List<Solution.Start> starts) {
        List<Solver.Gradient> all =
            eachSet(
                Progress.NONE,
                k -> solver.differentiate(prior, labels.get(k), likelihood, start(starts, k)));
        return new Evidence(
            all.stream().map(Solver.Gradient::solution).toList(),
            all.stream().map(Solver.Gradient::slopes).reduce(Slopes::plus).orElseThrow(),
            all.stream().mapToDouble(Solver.Gradient::flipSlope).sum());
      }

      @Override
      public void close() {
        prior.close();
      }
    };
  }

  public Prior prior(Covariance covariance, Likelihood likelihood) {
    return solver.prior(algebra, covariance, likelihood, rows);
  }

  /** A solution for each set. The starts are one for each set, or none. */
  public List<Solution> solve(
      Prior prior, Likelihood likelihood, List<Solution.Start> starts, Progress progress) {
    Progress inner = labels.size() == 1 ? progress : Progress.NONE;
    return eachSet(
        progress, k -> solver.solve(prior, labels.get(k), likelihood, start(starts, k), inner));
  }

  private static Solution.@Nullable Start start(List<Solution.Start> starts, int set) {
    return starts.isEmpty() ? null : starts.get(set);
  }

  private <T> List<T> eachSet(Progress progress, IntFunction<T> task) {
    List<T> results = new ArrayList<>();
    while (results.size() < labels.size()) {
      int done = results.size();
      progress.update("Solving", (double) done / labels.size());
      results.addAll(
          algebra
              .workers()
              .map(Math.min(together, labels.size() - done), k -> task.apply(done + k)));
    }
    return results;
  }
}
