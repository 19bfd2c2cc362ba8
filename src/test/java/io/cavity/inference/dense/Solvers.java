package io.cavity.inference.dense;

import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Precision;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The dense methods by name, for tests of what lies below the trainer. */
public final class Solvers {
  private Solvers() {}

  public static Solver of(Method method, double tolerance, int maxIterations) {
    Map<Method, DenseMethod> all =
        Map.of(
            Method.TAP,
            new Tap(),
            Method.NAIVE,
            new Naive(),
            Method.ENSEMBLE,
            new Ensemble(),
            Method.LAPLACE,
            new Laplace());
    return new Solver(all.get(method), new SolverLimits(method, tolerance, maxIterations));
  }

  public static Solution solve(
      Solver solver,
      Algebra algebra,
      Covariance covariance,
      Likelihood likelihood,
      double[][] rows,
      double[] labels) {
    try (Prior prior = prior(algebra, covariance, rows)) {
      return solver.solve(prior, outcomes(labels), new Signs(likelihood), null, Progress.NONE);
    }
  }

  static Prior prior(Algebra algebra, Covariance covariance, double[][] rows) {
    return Priors.of(algebra, covariance, rows, variances -> Precision.DOUBLE);
  }

  /** Of labels ±1. */
  public static List<Outcome> outcomes(double... labels) {
    return Arrays.stream(labels).mapToObj(y -> y > 0 ? Outcome.ABOVE : Outcome.BELOW).toList();
  }
}
