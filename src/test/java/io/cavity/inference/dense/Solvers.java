package io.cavity.inference.dense;

import io.cavity.Progress;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Method;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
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
            DenseMethod.TAP,
            Method.NAIVE,
            DenseMethod.NAIVE,
            Method.ENSEMBLE,
            DenseMethod.ENSEMBLE,
            Method.LAPLACE,
            DenseMethod.LAPLACE);
    return new Solver(all.get(method), new SolverLimits(method, tolerance, maxIterations));
  }

  public static Solution solve(
      Solver solver,
      Algebra algebra,
      Covariance covariance,
      Likelihood likelihood,
      double[][] rows,
      double[] labels) {
    try (Prior prior =
        prior(new GaussianProcess(algebra, covariance, new Signs(likelihood)), rows)) {
      return solver.solve(prior, outcomes(labels), null, Progress.NONE);
    }
  }

  static Prior prior(GaussianProcess process, double[][] rows) {
    return Solver.prior(process, rows, 0);
  }

  /** Of labels ±1. */
  public static List<Outcome> outcomes(double... labels) {
    return Arrays.stream(labels).mapToObj(y -> y > 0 ? Outcome.ABOVE : Outcome.BELOW).toList();
  }
}
