package io.cavity.pages.classes;

import static io.cavity.report.Figures.percent;

import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Scored;
import io.cavity.io.Json;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Milestone;
import io.cavity.pages.panel.Panels.Check;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.cell.Words;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** The parts of a page that count a model's errors, in all and for each class. */
final class ErrorPanels {
  private ErrorPanels() {}

  /** The scores of a classifier are always an assessment. */
  static Assessment assessment(Check check) {
    return (Assessment) check.scores();
  }

  static void errors(Page page, Classifier model, List<Check> checks) {
    Grid grid = new Grid();
    for (Check check : checks) {
      totals(grid.row().remark(check.name()), assessment(check));
      page.inJson(json -> json.put(check.key(), json(model, assessment(check), check.byRows())));
    }
    SelfCheck own = SelfCheck.of(model.model());
    String caveat = own.caveat;
    if (own == SelfCheck.RUNNING) {
      latest(grid, model.selfAssessment().history());
    } else if (model.forestShare().isPresent()) {
      caveat += " That is a twentieth of the loss as a rule, and more on a small or wide table.";
    }
    page.heading("Error")
        .table(grid.table())
        .explain(
            caveat
                + " Log loss scores the probabilities: 0 is perfect, and a coin toss between two classes scores 0.69.");
  }

  private static Grid.Row totals(Grid.Row row, Assessment scores) {
    return row.count("rows", scores.rows())
        .count("errors", scores.errors())
        .percent("error rate", scores.errorRate())
        .number("log loss", scores.logLoss(), 4);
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

  static Json json(Classifier model, Assessment scores, boolean byRows) {
    Json.Fields recall = Json.object();
    scores.recall().forEach(r -> recall.put(r.className(), r.rate()));
    Json.Fields json = totals(new Grid().row(), scores).json().put("recall", recall);
    if (scores.isWeighted()) {
      json.put("weight", scores.weight());
    }
    if (byRows && scores.hasRows()) {
      scores.largestSamplingError().ifPresent(error -> json.put("sampling_error", error));
      Scored scored = Scored.of(model, scores);
      for (Metric metric : List.of(Metric.AUC, Metric.BRIER)) {
        metric.of(scored).ifPresent(value -> json.put(metric.toString(), value));
      }
      DecisionPanels.addTo(json, scored);
    }
    return json;
  }

  static void recall(Page page, List<String> classes, List<Check> checks) {
    TextTable table =
        new TextTable("l" + "r".repeat(checks.size()))
            .header(Words.concat(List.of(""), checks.stream().map(Check::name).toList()));
    for (String name : classes) {
      table.row(Words.concat(List.of(name), checks.stream().map(c -> recall(c, name)).toList()));
    }
    page.heading("Recall")
        .table(table)
        .explain("Of the rows of each class, the share that the model puts in that class.");
  }

  private static String recall(Check check, String className) {
    return assessment(check).recall().stream()
        .filter(r -> r.className().equals(className))
        .map(r -> percent(r.rate()) + " of " + r.rows())
        .findFirst()
        .orElse("no rows");
  }

  /** A sentence that sets the errors beside those of a guess from the training rows. */
  static String againstGuessing(Assessment training, Assessment scores, String rows) {
    String commonest =
        Collections.max(training.recall(), Comparator.comparingDouble(Assessment.Recall::weight))
            .className();
    double right =
        scores.recall().stream()
            .filter(r -> r.className().equals(commonest))
            .mapToDouble(Assessment.Recall::weight)
            .sum();
    return "This model gets %s of %s %s wrong (%s). Always guessing the commonest class would get %s wrong."
        .formatted(
            scores.errors(),
            scores.rows(),
            rows,
            percent(scores.errorRate()),
            percent(1 - right / scores.weight()));
  }

  static void running(Page page, List<Milestone> history) {
    double[] rates = Chart.column(history, m -> 100 * m.wrongWeight() / m.weight());
    Chart chart =
        new Chart(
            "Running error", new Axis("rows", Scale.DECADES), Axis.linear("error rate so far, %"));
    page.heading("Running error")
        .explain(
            "The share of wrong predictions so far. Each row is predicted before its label is learnt.")
        .chart(chart.add("error", Style.LINE, 0, Chart.column(history, Milestone::rows), rates));
  }
}
