package io.cavity.published;

import io.cavity.evaluation.CrossValidation;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Spread;
import io.cavity.model.Trainer;
import io.cavity.report.Grid;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.tuning.Criterion;
import java.util.ArrayList;
import java.util.List;

/** Kuss and Rasmussen's cross-validation of EP, whose fixed point is TAP's. */
final class TenFold {
  private record Published(
      String name, Table table, List<String> ignored, double errorRate, double information) {}

  private static final CrossValidation PLAN = new CrossValidation(10, 5);

  private TenFold() {}

  static Finding run(Datasets data, Trainer machine) {
    List<Published> table =
        List.of(
            new Published("ionosphere", data.table("ionosphere"), List.of(), 0.0799, 0.661),
            new Published("wisconsin", data.complete("wisconsin"), List.of(), 0.0321, 0.805),
            new Published("pima", data.table("pima-768"), List.of(), 0.2263, 0.253),
            new Published("crabs", data.table("crabs"), List.of("index"), 0.020, 0.908),
            new Published("sonar", data.joined("sonar"), List.of(), 0.1385, 0.537));
    Trainer trainer = machine.bias(0).tune(Criterion.PLAIN_EVIDENCE);
    Grid grid = new Grid();
    List<String> apart = new ArrayList<>();
    for (Published paper : table) {
      Evaluation result =
          PLAN.run(
              trainer.schema(Schema.defaults().group("none").ignore(paper.ignored)), paper.table);
      Spread error = result.overRepeats(Metric.ERROR_RATE);
      Spread information = result.overRepeats(Metric.INFORMATION);
      grid.row()
          .text("data", paper.name)
          .count("rows", paper.table.rowCount())
          .percent("error rate", error.mean())
          .percent("error deviation", error.deviation())
          .percent("published error", paper.errorRate)
          .number("information", information.mean(), 3)
          .number("bits deviation", information.deviation(), 3)
          .number("published bits", paper.information, 3)
          .percent("error standard error", result.standardError(Metric.ERROR_RATE))
          .number("bits standard error", result.standardError(Metric.INFORMATION), 3);
      noteIfApart(apart, paper.name + "'s error", result, Metric.ERROR_RATE, paper.errorRate);
      noteIfApart(
          apart, paper.name + "'s information", result, Metric.INFORMATION, paper.information);
    }
    return new Finding(
        "cross-validation",
        "Ten-fold cross-validation (Kuss and Rasmussen, NIPS 18, table 1)",
        grid,
        List.of(
            apart.isEmpty()
                ? "Every published figure lies within one standard error, over the folds, of the computed one."
                : "More than one standard error, over the folds, from the published figure: "
                    + String.join(", ", apart)
                    + ".",
            "Their folds are not known, so nothing here can match exactly: these are the mean and deviation over %s seeded dealings of the folds. TAP, probit, the rbf kernel, tuned by plain evidence in each fold."
                .formatted(PLAN.repeats()),
            "Inferred: no bias, standardised inputs, and the species as an input for crabs. Information is the gain in bits over the class frequencies."));
  }

  private static void noteIfApart(
      List<String> apart, String what, Evaluation result, Metric metric, double published) {
    if (Math.abs(result.value(metric).orElseThrow() - published)
        > result.standardError(metric).orElseThrow()) {
      apart.add(what);
    }
  }
}
