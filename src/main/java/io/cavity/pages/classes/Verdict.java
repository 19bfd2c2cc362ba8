package io.cavity.pages.classes;

import static io.cavity.pages.classes.DecisionPanels.amount;
import static io.cavity.pages.classes.ErrorPanels.assessment;
import static io.cavity.report.Figures.fixed;
import static io.cavity.report.Figures.percent;
import static java.util.stream.Collectors.joining;

import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Scored;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Milestone;
import io.cavity.pages.panel.Panels.Check;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.util.List;
import java.util.OptionalDouble;

/** What the page of a fit opens with: how well the model does on unseen rows, beside guessing. */
final class Verdict {
  private static final double CHANCE_AUC = 0.5;

  private Verdict() {}

  static void add(Page page, Classifier model, List<Check> checks) {
    SelfCheck own = SelfCheck.of(model.model());
    List<OptionalDouble> areas = checks.stream().map(c -> auc(model, assessment(c))).toList();
    boolean hasAreas = areas.stream().anyMatch(OptionalDouble::isPresent);
    Grid grid = new Grid();
    for (int i = 0; i < checks.size(); i++) {
      Check check = checks.get(i);
      Assessment scores = assessment(check);
      Grid.Row row = grid.row().remark(check.name()).number("log loss", scores.logLoss(), 4);
      mistakes(
          row.blank("standard error").number("standard error", scores.logLossError(), 4), scores);
      (hasAreas ? row.blank("AUC") : row)
          .number("AUC", areas.get(i), 3)
          .count("errors", scores.errors())
          .count("rows", scores.rows());

      // Refits are of the same rows as the estimate above them, so the two share one guess.
      if (i > 0 || checks.size() == 1 || checks.get(1).key().equals(Check.TEST)) {
        guessing(grid.row(), scores.baseline(), areas.get(i).isPresent());
      }
      if (i == 0 && own == SelfCheck.RUNNING) {
        latest(grid, scores.history());
      }
      page.inJson(json -> json.put(check.key(), ErrorPanels.json(model, scores, check.byRows())));
    }
    if (own != SelfCheck.RUNNING) {
      boolean byRows = checks.get(0).byRows();
      page.inJson(
          json ->
              json.put(
                  "loo_at_tuned_values",
                  ErrorPanels.json(model, (Assessment) model.model().atTunedValues(), byRows)));
    }
    page.heading("Error").table(grid.table());
    if (model.selfAssessment().cost().isPresent()) {
      page.note("Judge this model by its cost: it makes more cheap mistakes to avoid dear ones.");
    }
    page.explain(
        SelfCheck.caveatOf(model.model())
            + " Guessing gives every row the classes' shares of the training rows, and decides by the same rule. Log loss scores the probabilities, and 0 is perfect. AUC scores the ranking, and 1 is perfect.");
  }

  private static void guessing(Grid.Row row, Assessment guessed, boolean hasArea) {
    mistakes(row.remark("guessing").number("log loss", guessed.logLoss(), 4), guessed);
    (hasArea ? row.number("AUC", CHANCE_AUC, 3) : row).count("errors", guessed.errors());
  }

  private static void mistakes(Grid.Row row, Assessment scores) {
    scores.cost().ifPresent(cost -> row.digits("cost", cost, cost < 1e4 ? 4 : 7));
    row.percent("error rate", scores.errorRate());
  }

  /** About the second half of a stream, which says more of the model as it is now. */
  private static void latest(Grid grid, List<Milestone> history) {
    Milestone end = history.get(history.size() - 1);
    for (Milestone half : history) {
      if (half.rows() >= end.rows() / 2 && half.rows() < end.rows()) {
        double weight = end.weight() - half.weight();
        grid.row()
            .remark("running, latest rows")
            .count("rows", (long) end.rows() - half.rows())
            .count("errors", (long) end.errors() - half.errors())
            .percent("error rate", (end.wrongWeight() - half.wrongWeight()) / weight)
            .number("log loss", (end.loss() - half.loss()) / weight, 4);
        return;
      }
    }
  }

  /**
   * The model's own check and any test. Where mistakes have costs, those take the place of their
   * rate.
   */
  static String inWords(Classifier model, List<Check> checks) {
    return checks.stream()
        .filter(check -> check.equals(checks.get(0)) || check.key().equals(Check.TEST))
        .map(
            check ->
                inWords(model, check.name(), assessment(check))
                    + GradePanels.inWords(assessment(check)))
        .collect(joining(" "));
  }

  private static String inWords(Classifier model, String name, Assessment scores) {
    Assessment guessed = scores.baseline();
    String loss = logLoss(scores);
    String blind = fixed(guessed.logLoss(), 3);
    OptionalDouble area = auc(model, scores);
    String auc =
        area.isEmpty() ? "" : " and the AUC %s (0.5)".formatted(fixed(area.getAsDouble(), 3));
    return scores.cost().isPresent()
        ? "The %s mistakes cost %s, against %s for guessing. The log loss is %s (guessing: %s)%s."
            .formatted(
                name,
                amount(scores.cost().getAsDouble()),
                amount(guessed.cost().orElseThrow()),
                loss,
                blind,
                auc)
        : "The %s log loss is %s, against %s for guessing. The error rate is %s (guessing: %s)%s."
            .formatted(
                name, loss, blind, percent(scores.errorRate()), percent(guessed.errorRate()), auc);
  }

  /** With its standard error, if it has one. */
  static String logLoss(Assessment scores) {
    OptionalDouble error = scores.logLossError();
    return fixed(scores.logLoss(), 3)
        + (error.isEmpty() ? "" : " ± " + fixed(error.getAsDouble(), 3));
  }

  private static OptionalDouble auc(Classifier model, Assessment scores) {
    return scores.hasRows() ? Metric.AUC.of(Scored.of(model, scores)) : OptionalDouble.empty();
  }
}
