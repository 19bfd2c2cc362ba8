package io.cavity.published;

import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Split;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.report.Grid;
import java.util.List;

/** Naive against TAP on three tables and three kernels, with the baselines. */
final class Thesis {
  private Thesis() {}

  static Finding run(Datasets data, Trainer machine) {
    Grid grid = overTables(data, machine, Thesis::addRows);
    return new Finding(
        "thesis",
        "Naive and TAP, in the manner of Winther's thesis",
        grid,
        List.of(
            "The thesis's own tables were not available, so this one has no published figures. Each method tunes its own values, by the evidence. Training and test rows: Sonar 104 and 104, Pima 200 and 332, Crabs 80 and 120 (one seeded split)."));
  }

  /** What an experiment adds for one table. */
  interface Rows {
    void add(Grid grid, String name, Split split, Trainer trainer);
  }

  static Grid overTables(Datasets data, Trainer machine, Rows rows) {
    Grid grid = new Grid();
    rows.add(grid, "sonar", data.split("sonar"), machine);
    rows.add(grid, "pima", data.split("pima"), machine);
    rows.add(
        grid,
        "crabs",
        Crabs.splits(data, machine.seed()).get(0),
        machine.schema(Crabs.MEASUREMENTS));
    return grid;
  }

  private static void addRows(Grid grid, String name, Split split, Trainer trainer) {
    Comparison comparison =
        Comparer.of(trainer)
            .methods(Method.NAIVE, Method.TAP)
            .kernels("perceptron", "rbf", "committee")
            .baselines(true)
            .test(split.train(), split.test());
    for (Comparison.Entry entry : comparison.entries()) {
      Grid.Row row = grid.row().text("data", name).text("method", entry.method());
      entry.kernel().ifPresent(kernel -> row.text("kernel", kernel));
      row.count("test errors", entry.scored().errors())
          .number("test log loss", Metric.LOG_LOSS.of(entry.scored()), 3);
      entry
          .model()
          .flatMap(Classifier::of)
          .ifPresent(
              model ->
                  row.count("exact LOO errors", model.exactLeaveOneOut(trainer.progress()).errors())
                      .count("LOO errors", model.leaveOneOut().errors()));
    }
  }
}
