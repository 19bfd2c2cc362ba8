package io.cavity.inference;

import io.cavity.Progress;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The field at each training row, had that row been left out. */
public final class LeaveOneOut {
  private LeaveOneOut() {}

  /** The estimate that needs no refit: N((K a)_i − l_i a_i, l_i), for a solution that has its l. */
  public static Fields estimate(Solution solution) {
    double[] variances = Objects.requireNonNull(solution.cavityVariances());
    return fields(solution, variances);
  }

  /**
   * The same for any solution, at the cost of a factor where it lacks l. With flips, the other
   * rows' sites may give a row no finite variance; it then gets the prior's.
   */
  public static Fields estimate(Solution solution, Prior prior, Likelihood likelihood) {
    if (solution.cavityVariances() != null) {
      return estimate(solution);
    }
    try (Factor factor =
        prior
            .factor(solution.precisions(), Precision.DOUBLE)
            .orElseThrow(() -> Failures.stuck(likelihood))) {
      double[] l = factor.cavityVariances();
      return fields(
          solution, Vectors.of(l.length, i -> Double.isFinite(l[i]) ? l[i] : prior.variances()[i]));
    }
  }

  private static Fields fields(Solution solution, double[] variances) {
    return new Fields(
        Vectors.of(
            variances.length, i -> solution.means()[i] - variances[i] * solution.forces()[i]),
        variances);
  }

  /**
   * The real thing: a refit without each row, at the same hyperparameters, for each set of labels
   * that the posterior has.
   */
  public static List<Fields> byRefits(
      DensePosterior posterior, List<double[]> labels, Solver solver, Progress progress) {
    int n = posterior.rows().length;
    int matrices = Math.max(Footprint.matricesFor(solver.method()), 1 + labels.size());
    int together =
        Math.max(
            1, posterior.footprint().copies(matrices, posterior.algebra().workers().threads()));
    List<Fields> fields = new ArrayList<>();
    labels.forEach(unused -> fields.add(new Fields(new double[n], new double[n])));
    for (int first = 0; first < n; first += together) {
      progress.update("Refitting", (double) first / n);
      int offset = first;
      posterior
          .algebra()
          .workers()
          .forEach(
              Math.min(together, n - first),
              k -> refit(posterior, labels, solver, offset + k, fields));
    }
    return List.copyOf(fields);
  }

  private static void refit(
      DensePosterior whole, List<double[]> labels, Solver solver, int row, List<Fields> into) {
    Algebra algebra = whole.algebra();
    Covariance covariance = whole.covariance();
    double[][] rest = new double[whole.rows().length - 1][];
    Arrays.setAll(rest, i -> whole.rows()[i < row ? i : i + 1]);
    List<Solution> solutions = new ArrayList<>();
    try (Prior prior = solver.prior(algebra, covariance, whole.likelihood(), rest)) {
      for (int k = 0; k < labels.size(); k++) {
        Solution.Start all = whole.solutions().get(k).start();
        Solution.Start start =
            new Solution.Start(
                without(row, all.weights()),
                without(row, all.precisions()),
                without(row, all.shifts()));
        solutions.add(
            solver.solve(
                prior, without(row, labels.get(k)), whole.likelihood(), start, Progress.NONE));
      }
    }
    try (Predictor predictor =
        Predictor.of(algebra, covariance, whole.likelihood(), rest, solutions)) {
      List<Fields> fields = predictor.predict(new double[][] {whole.rows()[row]});
      for (int k = 0; k < labels.size(); k++) {
        into.get(k).means()[row] = fields.get(k).means()[0];
        into.get(k).variances()[row] = fields.get(k).variances()[0];
      }
    }
  }

  private static double[] without(int row, double[] values) {
    return Vectors.of(values.length - 1, i -> values[i < row ? i : i + 1]);
  }
}
