package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Scored;
import io.cavity.io.Json;
import io.cavity.io.NoticeJson;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Drift;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** What {@code score} shows. */
final class ScorePage {
  private static final String ROWS = "scored rows";

  private ScorePage() {}

  static Shown of(Classifier model, Assessment test, Drift drift) {
    Scored scored = Scored.of(model, test);
    List<Notice> notices =
        Stream.concat(test.predictions().notices().stream(), drift.notices().stream()).toList();
    Assessment own = model.selfAssessment();
    Optional<Scored> before =
        own.hasRows() && own.rows() > 0 ? Optional.of(Scored.of(model, own)) : Optional.empty();
    Grid scores = new Grid();
    for (Metric metric : Metric.values()) {
      OptionalDouble then =
          before
              .map(metric::of)
              .orElse(
                  metric == Metric.LOG_LOSS
                      ? OptionalDouble.of(own.logLoss())
                      : OptionalDouble.empty());
      OptionalDouble now = metric.of(scored);
      if (now.isPresent() && Double.isFinite(now.getAsDouble())) {
        scores
            .row()
            .text("metric", EvaluationPage.words(metric))
            .hidden("metric", metric.toString())
            .number("value", now, 4)
            .number("in training", then, 4);
      }
    }
    Page page =
        new Page(
                "A classifier for %s, scored on %s"
                    .formatted(model.encoding().labelColumn(), Place.fileName(drift.source())))
            .lead(DecisionPanels.headline(scored, ROWS))
            .warn(notices)
            .heading("Scores")
            .note(
                "%s: %s, %s."
                    .formatted(
                        Place.fileName(drift.source()),
                        Figures.count(test.rows(), "row"),
                        Figures.count(test.errors(), "error")))
            .table(scores.table())
            .explain(
                "In training is the model's own estimate from the rows that it learnt. Lower is better, but for information and AUC.");
    drift(page, drift);
    ScorePanels.addAll(page, scored, ROWS, 1);
    DecisionPanels.add(page, scored, ROWS);
    Json.Fields json =
        Json.object()
            .put("test", FitJson.of(model, test, true))
            .put("rows", scores.json())
            .put("classes", model.classes())
            .put("drift", grid(drift.moved()).json());
    drift.novelShare().ifPresent(share -> json.put("novel_share", share));
    return new Shown(page, NoticeJson.addTo(DecisionPanels.addTo(json, model), notices));
  }

  private static void drift(Page page, Drift drift) {
    page.heading("Drift");
    if (drift.moved().isEmpty()) {
      page.note("No column has left its training range or distribution.");
    } else {
      page.table(grid(drift.moved()).table())
          .explain(
              "Distance is the largest gap between the shares of rows below a value, or in a category. Outside is the share beyond the training range, or of a new category.");
    }
    drift
        .novelShare()
        .ifPresent(
            share ->
                page.note(
                    Figures.percent(share) + " of the rows are novel, where about 5 % is usual."));
  }

  private static Grid grid(List<Drift.Shift> shifts) {
    Grid grid = new Grid();
    shifts.forEach(
        shift ->
            grid.row()
                .text("column", shift.column())
                .number("distance", shift.distance(), 2)
                .percent("outside", shift.outside())
                .text("training", shift.training())
                .text("now", shift.now()));
    return grid;
  }
}
