package io.cavity.pages;

import static io.cavity.report.Chart.column;

import io.cavity.Place;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Difference;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.ScaleScan;
import io.cavity.io.Json;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.pages.classes.AgreementPanels;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** What {@code compare} shows. */
final class ComparisonPage {
  private ComparisonPage() {}

  static Page of(Comparison result) {
    Grid table = new Grid();
    for (int i = 0; i < result.entries().size(); i++) {
      Grid.Row row = table.row();
      addRow(row, result.entries().get(i));
      if (i < result.gaps().size()) {
        AgreementPanels.addTo(row, result.gaps().get(i));
      }
    }
    Grid differences = new Grid();
    result.pairs().forEach(pair -> addRow(differences.row(), pair));
    boolean heldOut = result.entries().get(0).heldOut().isPresent();
    String rows =
        result.folds() > 0
            ? "rows held out of " + result.folds() + " folds"
            : heldOut ? "test rows" : "leave-one-out predictions";

    Page page =
        new Page("Methods compared on " + Place.fileName(result.table().source()))
            .explain(
                "TAP and naive mean field are two approximations to the same Gaussian-process classifier. Naive is cheaper, and TAP more exact. Fewer errors and a lower log loss, which scores the probabilities, are better.")
            .heading(
                result.shared()
                    ? "Every method at TAP's hyperparameters"
                    : "Each method at its own hyperparameters")
            .table("rows", table)
            .note(
                (result.gaps().isEmpty()
                        ? "Each method has its own error in the free energy and in the probabilities: compare with the exact method to see it. "
                        : "")
                    + "LOO is the built-in leave-one-out estimate, which flatters a tuned model a little."
                    + (result.folds() > 0 ? " The test figures are of the " + rows + "." : ""));
    page.warn(result.notices());
    AgreementPanels.gaps(
        page, result.gaps(), heldOut && result.folds() == 0 ? "test rows" : "training rows");
    if (!differences.isEmpty()) {
      page.heading("Row by row, on the " + rows)
          .table(differences.table())
          .note(
              "A gap is between the two probabilities of a row. The p value is McNemar's exact test on the rows that only one gets wrong: above 0.05, the difference in errors may well be chance.");
    }
    return page.inHtml(html -> AgreementPanels.scatters(html, result))
        .inHtml(html -> scans(html, result.scans()))
        .inJson(
            json ->
                json.put("differences", differences.json())
                    .put("shared", result.shared())
                    .put("folds", result.folds()));
  }

  private static void addRow(Grid.Row row, Comparison.Entry entry) {
    row.text("method", entry.method());
    entry.model().ifPresent(model -> addModel(row, model));
    entry
        .heldOut()
        .ifPresent(
            scored ->
                row.count("test errors", scored.errors())
                    .hidden("test_rows", scored.rows().size())
                    .hidden("test_error_rate", Metric.ERROR_RATE.of(scored).orElseThrow())
                    .number("test log loss", Metric.LOG_LOSS.of(scored), 4));
    entry.model().ifPresent(model -> row.count("iterations", model.iterations()));
    row.number("seconds", entry.seconds(), 2);
  }

  private static void addModel(Grid.Row row, Classifier model) {
    Json.Fields values = SettingsPanel.values(model.hyperparameters());
    row.text("kernel", model.hyperparameters().kernel().toString());
    values.keys().forEach(key -> row.hidden(key, values.get(key)));
    row.number("free energy", -model.logEvidence(), 2).hidden("log_evidence", model.logEvidence());
    String kind = model.origin().method().selfCheck().brief();
    row.count(kind + " errors", model.selfAssessment().errors())
        .number(kind + " log loss", model.selfAssessment().logLoss(), 4);
  }

  private static void addRow(Grid.Row row, Comparison.Pair pair) {
    Difference difference = pair.difference();
    row.text("first", pair.reference().name())
        .text("second", pair.other().name())
        .number("mean gap", difference.meanGap(), 4)
        .number("largest gap", difference.largestGap(), 4)
        .count("disagreements", difference.disagreements())
        .count("only first wrong", difference.onlyFirstWrong())
        .count("only second wrong", difference.onlySecondWrong())
        .number("p value", difference.pValue(), 3);
  }

  private static void scans(Page page, List<ScaleScan> scans) {
    if (scans.isEmpty()) {
      return;
    }
    page.heading("Is the leave-one-out estimate right?")
        .explain(
            "Solid lines are the estimate that comes free with a fit. Dashed lines are real refits without each row. Both use the first kernel, with its length scale multiplied and all else held, on a sample of about "
                + ScaleScan.MOST_ROWS
                + " rows at most.");
    int unsolved = scans.stream().mapToInt(ScaleScan::unsolved).sum();
    if (unsolved > 0) {
      page.explain(
          "At "
              + unsolved
              + " of these settings the equations had no solution, and no point is drawn.");
    }
    if (scans.stream().anyMatch(scan -> !scan.points().isEmpty())) {
      page.chart(scan(scans, "error rate", Assessment::errorRate))
          .chart(scan(scans, "log loss", Assessment::logLoss));
    }
  }

  private static Chart scan(
      List<ScaleScan> scans, String measure, ToDoubleFunction<Assessment> score) {
    Chart chart =
        new Chart(
            "Leave-one-out " + measure,
            new Axis("length scale, as a multiple of the fitted one", Scale.DOUBLINGS),
            Axis.linear(measure));
    for (ScaleScan scan : scans) {
      double[] factors = column(scan.points(), ScaleScan.Point::factor);
      double[] estimated = column(scan.points(), point -> score.applyAsDouble(point.estimated()));
      double[] exact = column(scan.points(), point -> score.applyAsDouble(point.exact()));
      int shade = scans.indexOf(scan);
      chart.add(scan.method() + ", estimate", Style.LINE_WITH_POINTS, shade, factors, estimated);
      chart.add(scan.method() + ", refits", Style.DASHED_WITH_POINTS, shade, factors, exact);
    }
    return chart;
  }
}
