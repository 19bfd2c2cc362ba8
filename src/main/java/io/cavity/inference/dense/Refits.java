package io.cavity.inference.dense;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.Observations;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The real leave-one-out: a refit without each row, or each group, without tuning again. */
public record Refits(DensePosterior whole, Solver solver, Observations data) {
  /** Each field at each row, given the other rows, at the values for that row. */
  public List<Fields> run(IntFunction<GaussianProcess> values, Progress progress) {
    List<int[]> groups = data.units();
    int n = groups.size();
    Workers workers = whole.process().workers();
    int matrices = Math.max(solver.method().matrices(), 1 + data.fields());
    int together = Math.max(1, whole.footprint().copies(matrices, workers.threads()));
    List<Fields> fields = Fields.blank(data.fields(), data.count());
    for (int first = 0; first < n; first += together) {
      progress.update("Refitting", (double) first / n);
      int offset = first;
      workers.forEach(
          Math.min(together, n - first), k -> refit(groups.get(offset + k), values, fields));
    }
    return fields;
  }

  private void refit(int[] group, IntFunction<GaussianProcess> values, List<Fields> into) {

    int[] others =
        IntStream.range(0, data.count()).filter(i -> Arrays.binarySearch(group, i) < 0).toArray();
    Observations rest = data.select(others);
    GaussianProcess process = values.apply(group[0]).among(rest.groups());
    List<Solution> solutions = new ArrayList<>();
    try (Prior prior = solver.prior(process, rest.rows(), rest.weights())) {
      for (int k = 0; k < data.fields(); k++) {
        Solution.Start start = whole.solutions().get(k).start().select(others);
        solutions.add(solver.solve(prior, rest.outcomes(k), start, Progress.NONE));
      }
    }
    try (Predictor once = new DensePosterior(process, rest.rows(), solutions, 0).factored()) {
      List<Fields> found = once.predict(NewRows.of(data.select(group).rows()));
      GroupBatch rows = new GroupBatch(group, new int[] {group.length});
      IntStream.range(0, into.size()).forEach(k -> rows.place(found.get(k), into.get(k)));
    }
  }
}
