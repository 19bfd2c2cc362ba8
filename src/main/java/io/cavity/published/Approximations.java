package io.cavity.published;

import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Gap;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Split;
import io.cavity.inference.Method;
import io.cavity.model.Trainer;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import java.util.List;

/** How far each approximation is from the exact posterior. */
final class Approximations {
  private Approximations() {}

  static Finding run(Datasets data, Trainer machine) {
    Grid grid = Thesis.overTables(data, machine, Approximations::addRows);
    return new Finding(
        "exact",
        "The approximations beside the exact posterior",
        grid,
        List.of(
            "No published figures. Probit and rbf at TAP's tuned values, on the splits of the thesis experiment. A gap is the method's log evidence less the exact one, or the distance between their test probabilities. The ± is Monte Carlo's standard error in the exact evidence."));
  }

  private static void addRows(Grid grid, String name, Split split, Trainer trainer) {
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
      gap.model()
          .logEvidenceError()
          .ifPresent(
              error ->
                  row.hidden("log_evidence_error", error).remark("± " + Figures.fixed(error, 4)));
    }
  }
}
