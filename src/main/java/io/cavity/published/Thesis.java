package io.cavity.published;

import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Gap;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Split;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The comparisons of methods on the three tables of Winther's thesis. */
final class Thesis {
  private Thesis() {}

  /** Naive against TAP on three kernels, with the baselines. */
  static Finding methods(Datasets data, Trainer machine) {
    return new Finding(
        "thesis",
        "Naive and TAP, in the manner of Winther's thesis",
        overTables(data, machine, Thesis::addMethods),
        List.of(
            "The thesis's own tables were not available, so this one has no published figures. Each method tunes its own values, by the evidence. Training and test rows: Sonar 104 and 104, Pima 200 and 332, Crabs 80 and 120 (one seeded split)."));
  }

  /** What an experiment adds for one table. */
  private interface Rows {
    void add(Grid grid, String name, Split split, Trainer trainer);
  }

  private static Grid overTables(Datasets data, Trainer machine, Rows rows) {
    Grid grid = new Grid();
    rows.add(grid, "sonar", data.split("sonar"), machine);
    rows.add(grid, "pima", data.split("pima"), machine);
    Split crabs = Crabs.splits(data, machine.seed()).get(0);
    rows.add(grid, "crabs", crabs, machine.schema(Crabs.MEASUREMENTS));
    return grid;
  }

  private static void addMethods(Grid grid, String name, Split split, Trainer trainer) {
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
      Optional<Classifier> fitted = entry.model().flatMap(Classifier::of);
      if (fitted.isPresent()) {
        Classifier model = fitted.get();
        row.count("exact LOO errors", model.exactLeaveOneOut(trainer.progress()).errors())
            .count("LOO errors", model.leaveOneOut().errors());
      }
    }
  }

  /** How far each approximation is from the exact posterior. */
  static Finding approximations(Datasets data, Trainer machine) {
    return new Finding(
        "exact",
        "The approximations beside the exact posterior",
        overTables(data, machine, Thesis::addGaps),
        List.of(
            "No published figures. Probit and rbf at TAP's tuned values, on the splits of the thesis experiment. A gap is the method's log evidence less the exact one, or the distance between their test probabilities. The ± is Monte Carlo's standard error in the exact evidence."));
  }

  private static void addGaps(Grid grid, String name, Split split, Trainer trainer) {
    Comparison comparison =
        Comparer.of(trainer)
            .methods(Method.EXACT, Method.TAP, Method.ENSEMBLE, Method.LAPLACE, Method.NAIVE)
            .kernels("rbf")
            .test(split.train(), split.test());
    for (int i = 0; i < comparison.gaps().size(); i++) {
      Gap gap = comparison.gaps().get(i);
      Comparison.Entry entry = comparison.entries().get(i);
      Grid.Row row =
          grid.row()
              .text("data", name)
              .text("method", entry.method())
              .count("test errors", entry.scored().errors())
              .number("test log loss", Metric.LOG_LOSS.of(entry.scored()), 4)
              .number("log evidence", gap.model().logEvidence(), 3)
              .number("evidence gap", gap.evidence(), 3)
              .number("mean probability gap", gap.meanProbability(), 4)
              .number("largest probability gap", gap.largestProbability(), 4);
      OptionalDouble error = gap.model().logEvidenceError();
      error.ifPresent(e -> row.hidden("log_evidence_error", e).remark("± " + Figures.fixed(e, 4)));
    }
  }
}
