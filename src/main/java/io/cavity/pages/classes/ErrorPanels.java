package io.cavity.pages.classes;

import static io.cavity.report.Figures.percent;

import io.cavity.evaluation.GradeMetric;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Scored;
import io.cavity.io.Json;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Milestone;
import io.cavity.numerics.Vectors;
import io.cavity.pages.panel.Panels.Check;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/** The parts of a page that count a model's errors, in all and for each class. */
final class ErrorPanels {
  private static final String LOG_LOSS_ERROR = "log_loss_error";

  private ErrorPanels() {}

  /** The scores of a classifier are always an assessment. */
  static Assessment assessment(Check check) {
    return (Assessment) check.scores();
  }

  static Json json(Classifier model, Assessment scores, boolean byRows) {
    Json.Fields json = totals(scores);
    Assessment guessing = scores.baseline();
    Json.Fields baseline = totals(guessing);
    scores.logLossError().ifPresent(error -> json.put(LOG_LOSS_ERROR, error));
    if (byRows && scores.hasRows()) {
      guessing.logLossError().ifPresent(error -> baseline.put(LOG_LOSS_ERROR, error));
      scores.largestSamplingError().ifPresent(error -> json.put("sampling_error", error));
      Scored scored = Scored.of(model, scores);
      for (Metric metric : List.of(Metric.AUC, Metric.BRIER)) {
        metric.of(scored).ifPresent(value -> json.put(metric.toString(), value));
        ofGuessing(metric, model, scores)
            .ifPresent(value -> baseline.put(metric.toString(), value));
      }
      DecisionPanels.addTo(json, scored);
    }
    return json.put("baseline", baseline);
  }

  private static Json.Fields totals(Assessment scores) {
    Json.Fields recall = Json.object();
    scores.recall().forEach(r -> recall.put(r.className(), r.rate()));
    Json.Fields json =
        Json.object()
            .put("rows", scores.rows())
            .put("errors", scores.errors())
            .put("error_rate", scores.errorRate())
            .put("log_loss", scores.logLoss())
            .put("recall", recall);
    for (GradeMetric metric : GradeMetric.values()) {
      ofGrades(metric, scores).ifPresent(value -> json.put(metric.toString(), value));
    }
    scores.cost().ifPresent(cost -> json.put("cost", cost));
    return scores.isWeighted() ? json.put("weight", scores.weight()) : json;
  }

  /** Empty unless they are grades. */
  static OptionalDouble ofGrades(GradeMetric metric, Assessment scores) {
    return scores.gradeErrors().map(metric::of).orElse(OptionalDouble.empty());
  }

  /** Guessing treats the rows of a class alike, so one row of their weight stands for them. */
  static OptionalDouble ofGuessing(Metric metric, Classifier model, Assessment scores) {
    Assessment guessed = scores.baseline();
    if (metric == Metric.ERROR_RATE || metric == Metric.LOG_LOSS) {
      return OptionalDouble.of(metric == Metric.LOG_LOSS ? guessed.logLoss() : guessed.errorRate());
    }
    double[] shares = model.classShares();
    double[] logs = Vectors.of(shares.length, k -> Math.log(shares[k]));
    List<Scored.Row> rows = new ArrayList<>();
    for (Assessment.Recall each : guessed.recall()) {
      int k = model.classes().indexOf(each.className());
      rows.add(new Scored.Row(k, Vectors.argMax(logs), logs, shares[k], each.weight()));
    }
    return metric.of(new Scored(model.classes(), rows)).stream()
        .filter(Double::isFinite)
        .findFirst();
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
