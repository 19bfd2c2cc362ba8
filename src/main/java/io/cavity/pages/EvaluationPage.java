package io.cavity.pages;

import io.cavity.Place;
import io.cavity.evaluation.Evaluation;
import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.pages.panel.Panels;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.table.encoding.Role;
import io.cavity.targets.HeldOut;
import io.cavity.targets.Scores;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** What {@code evaluate} shows. */
final class EvaluationPage {
  private EvaluationPage() {}

  static Page of(Evaluation result) {
    Model model = result.model();
    int repeats = result.repeats().size();
    int folds = result.repeats().get(0).size();
    String method = model.origin().method().toString();
    String kernel = model.hyperparameters().kernel().toString();
    String source = Place.fileName(model.origin().source());
    String plan =
        folds
            + "-fold cross-validation"
            + by(model.encoding().columnFor(Role.TIME), " in the order of ", "")
            + by(model.encoding().groupColumn(), " with groups by ", "")
            + (repeats > 1 ? ", repeated " + repeats + " times" : "");
    String size = Figures.count(model.selfAssessment().rows(), "row");
    String remark =
        SelfCheck.LOO
            + by(model.encoding().groupColumn(), " It leaves out whole groups by ", ".")
            + by(
                model.encoding().columnFor(Role.TIME),
                " It also learns from rows that are later by ",
                ".");
    Page page =
        new Page("Cross-validation on " + source)
            .warn(result.notices())
            .heading("%s: %s with the %s kernel".formatted(plan, method, kernel))
            .note(
                "%s: %s, label %s. Encoding and tuning are redone inside every fold."
                    .formatted(source, size, model.encoding().labelColumn()))
            .heading("Scores");
    Panels target = Targets.panelsOf(model);
    Optional<List<HeldOut>> own =
        Optional.of(model.selfAssessment())
            .filter(Scores::hasRows)
            .map(scores -> List.of(Evaluation.heldOut(model, scores)));
    // Where the folds keep their own guesses, those are what the page's sentence quotes.
    Scores guessed = result.all() instanceof Scores held ? held : model.selfAssessment();
    Grid grid = new Grid();
    for (HeldOut.Measure measure : target.measures()) {
      boolean isInUnits = measure.isInUnits();
      Grid.Row row =
          grid.row()
              .text("metric", measure.words())
              .hidden("metric", measure.toString())
              .figure("value", result.value(measure), isInUnits)
              .figure("standard error", result.standardError(measure), isInUnits)
              .figure("LOO", own.map(measure::over).orElse(OptionalDouble.empty()), isInUnits)
              .figure("baseline", target.baseline(measure, guessed), isInUnits);
      result
          .forward()
          .map(Evaluation.Forward::folds)
          .ifPresent(
              later ->
                  row.figure("forward", later.value(measure), isInUnits)
                      .figure("forward standard error", later.standardError(measure), isInUnits));
    }
    page.table("rows", grid)
        .note(own.isPresent() ? remark : "An online model has no leave-one-out estimate.")
        .note("The baseline is a guess from the training labels alone, for all rows.");
    if (own.isPresent()) {
      page.inJson(
          json ->
              model
                  .selfAssessment()
                  .logLossError()
                  .ifPresent(error -> json.put("loo_log_loss_error", error)));
    }
    page.inJson(
        json ->
            json.put("target", model.encoding().label().kind().toString())
                .put("method", method)
                .put("kernel", kernel)
                .put("folds", folds)
                .put("repeats", repeats));
    result.forward().ifPresent(forward -> forward(page, forward));
    target.mistakes(page, result);
    return page;
  }

  private static void forward(Page page, Evaluation.Forward forward) {
    Summary later = forward.folds().all().summary();
    int folds = forward.folds().repeats().get(0).size();
    String text =
        "Dealt at random, folds learn from both sides of each date in %s. Tested forward, each span on a model of the earlier rows alone, the error is %s. Go by that figure if the model is for later rows.";
    Json facts =
        Json.object().put("column", forward.column()).put("folds", folds).put("rows", later.rows());
    page.note(text.formatted(forward.column(), later.error().text()))
        .inJson(json -> json.put("forward", facts));
  }

  /** Words about the column that has a role, if one has. */
  private static String by(Optional<String> found, String before, String after) {
    return found.map(column -> before + column + after).orElse("");
  }
}
