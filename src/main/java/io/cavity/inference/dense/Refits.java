package io.cavity.inference.dense;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Solution;
import io.cavity.likelihood.Likelihood;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The real leave-one-out: a refit without each row, at the same hyperparameters. */
public record Refits(DensePosterior whole, Solver solver, List<double[]> signs) {
  /** Each field at each row, given the other rows. */
  public List<Fields> run(Progress progress) {
    int n = whole.rows().length;
    Workers workers = whole.algebra().workers();
    int matrices = Math.max(solver.method().matrices(), 1 + signs.size());
    int together = Math.max(1, whole.footprint().copies(matrices, workers.threads()));
    List<Fields> fields = Fields.blank(signs.size(), n);
    for (int first = 0; first < n; first += together) {
      progress.update("Refitting", (double) first / n);
      int offset = first;
      workers.forEach(Math.min(together, n - first), k -> refit(offset + k, fields));
    }
    return fields;
  }

  private void refit(int row, List<Fields> into) {
    Likelihood likelihood = whole.likelihood();
    double[][] rest = new double[whole.rows().length - 1][];
    Arrays.setAll(rest, i -> whole.rows()[i < row ? i : i + 1]);
    List<Solution> solutions = new ArrayList<>();
    try (Prior prior = solver.prior(whole.algebra(), whole.covariance(), likelihood, rest)) {
      for (int k = 0; k < signs.size(); k++) {
        Solution.Start all = whole.solutions().get(k).start();
        Solution.Start start =
            new Solution.Start(
                without(row, all.weights()),
                without(row, all.precisions()),
                without(row, all.shifts()));
        solutions.add(
            solver.solve(prior, without(row, signs.get(k)), likelihood, start, Progress.NONE));
      }
    }
    new DensePosterior(whole.algebra(), whole.covariance(), likelihood, rest, solutions)
        .predictOnce(whole.rows()[row], into, row);
  }

  private static double[] without(int row, double[] values) {
    return Vectors.of(values.length - 1, i -> values[i < row ? i : i + 1]);
  }
}
