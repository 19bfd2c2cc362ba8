package io.cavity.pages.time;

import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.model.time.TimeMetric;
import io.cavity.model.time.TimeScores;
import io.cavity.pages.panel.Panels.Check;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.util.Arrays;
import java.util.List;

/** What the page of a fit opens with: how the model does on unseen rows, beside Kaplan–Meier. */
final class TimeVerdict {
  static final String MEASURES =
      "Concordance is the share of pairs of rows whose events are predicted in the right order, among those whose order is known. The Brier score is the mean squared error of the chances of survival at the quartiles of the training events, weighted to make up for censoring. Log loss judges the whole predicted distribution. Lower is better, but for concordance.";

  private TimeVerdict() {}

  static void add(Page page, Model model, List<Check> checks) {
    Grid grid = new Grid();
    page.heading("Error");
    inWords(model, checks).forEach(page::inText);
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      TimeScores scores = (TimeScores) check.scores();
      figures(grid.row().remark(check.name()), scores)
          .blank("standard error")
          .number("standard error", scores.logLossError(), 3)
          .count("rows", scores.rows())
          .count("events", scores.events());
      // Refits are of the same rows as the estimate above them, so the two share one guess.
      if (i > 0 || checks.size() == 1 || checks.get(1).key().equals(Check.TEST)) {
        figures(grid.row().remark("Kaplan–Meier"), scores.baseline());
      }
      page.inJson(json -> json.put(check.key(), json(scores)));
    }
    if (SelfCheck.of(model) != SelfCheck.RUNNING) {
      page.inJson(
          json -> json.put("loo_at_tuned_values", json((TimeScores) model.atTunedValues())));
    }
    page.table(grid.table())
        .explain(
            SelfCheck.caveatOf(model)
                + " Kaplan–Meier gives every row the survival curve of all training rows. "
                + MEASURES);
  }

  /** Of the model's own check, and any test. */
  static List<String> inWords(Model model, List<Check> checks) {
    return checks.stream()
        .filter(check -> check.equals(checks.get(0)) || check.key().equals(Check.TEST))
        .map(check -> inWords(model, check.name() + " predictions", (TimeScores) check.scores()))
        .toList();
  }

  /** Of such things as "test predictions". */
  static String inWords(Model model, String what, TimeScores scores) {
    String order =
        scores.concordance().isPresent()
            ? "put %s of the pairs of rows in the right order, against 50 %% for guessing"
                .formatted(Figures.percent(scores.concordance().getAsDouble()))
            : "have no pair of rows whose order is known";
    List<String> times =
        Arrays.stream(scores.horizons()).mapToObj(Figures::brief).distinct().toList();
    return "The %s of %s %s. Their Brier score at %s %s is %s, against %s for one curve for all rows."
        .formatted(
            what,
            model.encoding().labelColumn(),
            order,
            times.size() == 1 ? "the time" : "the times",
            String.join(", ", times).replaceFirst(", (\\S+)$", " and $1"),
            Figures.fixed(scores.brier(), 3),
            Figures.fixed(scores.baseline().brier(), 3));
  }

  private static Grid.Row figures(Grid.Row row, TimeScores scores) {
    return row.blank("concordance")
        .number("concordance", scores.concordance(), 3)
        .number("Brier score", scores.brier(), 4)
        .number("log loss", scores.logLoss(), 3);
  }

  static Json json(TimeScores scores) {
    Json.Fields json = totals(scores).put("brier_times", scores.horizons());
    scores.logLossError().ifPresent(error -> json.put("log_loss_error", error));
    return json.put("baseline", totals(scores.baseline()));
  }

  private static Json.Fields totals(TimeScores scores) {
    Json.Fields json = Json.object().put("rows", scores.rows()).put("events", scores.events());
    for (TimeMetric metric : TimeMetric.values()) {
      metric.of(scores).ifPresent(value -> json.put(metric.toString(), value));
    }
    return scores.isWeighted() ? json.put("weight", scores.weight()) : json;
  }
}
