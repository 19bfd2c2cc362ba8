package io.cavity.pages;

import io.cavity.Place;
import io.cavity.evaluation.Evaluation;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Scored;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.model.Classifier;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.table.LeftOut;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;

/** What {@code evaluate} shows. */
final class EvaluationPage {
  private EvaluationPage() {}

  static Shown of(Evaluation result) {
    Classifier model = result.model();
    Optional<Scored> leaveOneOut =
        model.selfAssessment().hasRows() ? Optional.of(result.leaveOneOut()) : Optional.empty();
    int repeats = result.repeats().size();
    int folds = result.repeats().get(0).size();
    Grid grid = new Grid();
    for (Metric metric : Metric.values()) {
      grid.row()
          .text("metric", words(metric))
          .hidden("metric", metric.toString())
          .number("value", result.value(metric), 4)
          .number("standard error", result.standardError(metric), 4)
          .number("LOO", leaveOneOut.map(metric::of).orElse(OptionalDouble.empty()), 4);
    }
    String plan =
        folds
            + "-fold cross-validation"
            + by(model, LeftOut.Cause.TIME, " in the order of ", "")
            + by(model, LeftOut.Cause.GROUP, " with groups by ", "")
            + (repeats > 1 ? ", repeated " + repeats + " times" : "");
    Scored pooled = result.pooled();
    String rows = repeats > 1 ? "held-out rows of all repeats" : "held-out rows";
    Page page =
        new Page("Cross-validation on " + Place.fileName(model.origin().source()))
            .lead(DecisionPanels.headline(pooled, rows))
            .warn(result.notices())
            .heading(
                "%s: %s with the %s kernel"
                    .formatted(plan, model.origin().method(), model.hyperparameters().kernel()))
            .note(
                "%s: %s, label %s. Encoding and tuning are redone inside every fold."
                    .formatted(
                        Place.fileName(model.origin().source()),
                        Figures.count(model.selfAssessment().rows(), "row"),
                        model.encoding().labelColumn()))
            .heading("Scores")
            .table(grid.table())
            .note(
                leaveOneOut.isEmpty()
                    ? "An online model has no leave-one-out estimate."
                    : "LOO is the built-in leave-one-out estimate of one fit to all rows. Its tuning has seen every row, so it flatters a tuned model a little."
                        + by(model, LeftOut.Cause.GROUP, " It leaves out whole groups by ", ".")
                        + by(
                            model,
                            LeftOut.Cause.TIME,
                            " It also learns from rows that are later by ",
                            "."))
            .explain(
                "Lower is better, but for information and AUC. Log loss and the Brier score judge the probabilities. Information is what the model adds to knowing how common each class is. Calibration error is the mean distance from the diagonal in the reliability diagram. Differences within about two standard errors may be chance.");
    ScorePanels.addAll(page, pooled, rows, repeats);
    if (model.decision().isUsual()) {
      page.inHtml(html -> DecisionPanels.add(html, pooled, rows));
    } else {
      DecisionPanels.add(page, pooled, rows);
    }
    Json confusion =
        Json.of(
            Arrays.asList(pooled.confusion()),
            row -> Json.of(Arrays.stream(row).asDoubleStream().toArray()));
    Json.Fields json =
        Json.object()
            .put("rows", grid.json())
            .put("method", model.origin().method().toString())
            .put("kernel", model.hyperparameters().kernel().toString())
            .put("folds", folds)
            .put("repeats", repeats)
            .put("classes", model.classes())
            .put("confusion", confusion);
    DecisionPanels.addTo(DecisionPanels.addTo(json, pooled), model);
    return new Shown(page, NoticeJson.addTo(json, result.notices()));
  }

  /** Words about the column that has a role, if one has. */
  private static String by(Classifier model, LeftOut.Cause role, String before, String after) {
    return model.encoding().columnFor(role).map(column -> before + column + after).orElse("");
  }

  static String words(Metric metric) {
    return switch (metric) {
      case INFORMATION -> "information, bits";
      case BRIER -> "Brier score";
      case AUC -> "AUC";
      default -> metric.toString().replace('_', ' ');
    };
  }
}
