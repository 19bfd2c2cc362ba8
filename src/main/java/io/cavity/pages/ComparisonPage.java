package io.cavity.pages;

import static io.cavity.report.Chart.column;

import io.cavity.Place;
import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Gap;
import io.cavity.evaluation.ScaleScan;
import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.option.Options;
import io.cavity.pages.panel.Panels;
import io.cavity.pages.panel.SelfCheck;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.targets.Summary;
import io.cavity.tuning.Criterion;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** What {@code compare} shows. */
final class ComparisonPage {
  private ComparisonPage() {}

  static Page of(Comparison result) {
    Model first = result.entries().get(0).model().orElseThrow();
    Panels target = Targets.panelsOf(first);
    Grid table = new Grid();
    for (int i = 0; i < result.entries().size(); i++) {
      Grid.Row row = table.row();
      addRow(row, result.entries().get(i));
      if (i < result.gaps().size()) {
        Gap gap = result.gaps().get(i);
        target.gap(row.hidden("evidence_gap", gap.evidence()), gap);
        gap.model().logEvidenceError().ifPresent(error -> row.hidden("log_evidence_error", error));
      }
    }

    Page page =
        new Page("Methods compared on " + Place.fileName(result.table().source()))
            .explain(
                "TAP and naive mean field are two approximations to the same Gaussian-process %s. Naive is cheaper, and TAP more exact. Less error and a lower log loss, which scores the chance given to each label, are better."
                    .formatted(target.noun()))
            .heading(heading(result))
            .table("rows", table)
            .note(
                (result.gaps().isEmpty()
                        ? "Each method has its own error in the free energy and in the probabilities: compare with the exact method to see it. "
                        : "")
                    + SelfCheck.LOO
                    + " A fit that takes another's values spends no seconds on tuning."
                    + (result.folds() > 0
                        ? " The test figures are of the " + result.rows() + "."
                        : ""));
    target.agreement(page.warn(result.notices()), result);
    return page.inHtml(html -> scans(html, result.scans()))
        .inJson(json -> json.put("target", first.encoding().label().kind().toString()))
        .inJson(json -> json.put("shared", result.shared()).put("folds", result.folds()));
  }

  private static String heading(Comparison result) {
    List<Method> tuners =
        result.entries().stream().flatMap(entry -> entry.tunedBy().stream()).distinct().toList();
    if (tuners.isEmpty()) {
      return "Every method at the same hyperparameters, none of them tuned";
    }
    Criterion criterion = result.trainer().settings().get(Options.TUNE);
    return tuners.equals(List.of(Method.TAP))
        ? "Every method at the hyperparameters that TAP's %s chose".formatted(criterion)
        : "Hyperparameters chosen by the %s of the method under \"tuned by\"".formatted(criterion);
  }

  private static void addRow(Grid.Row row, Comparison.Entry entry) {
    row.text("method", entry.method());
    entry.model().ifPresent(model -> addModel(row, model, entry.tunedBy()));
    entry.heldOut().ifPresent(rows -> Summaries.addTest(row, rows.summary()));
    entry.test().ifPresent(scores -> Summaries.addYardsticks(row, "test", scores));
    entry.model().ifPresent(model -> row.count("iterations", model.convergence().length));
    row.number("seconds", entry.seconds(), 2);
  }

  private static void addModel(Grid.Row row, Model model, Optional<Method> tunedBy) {
    Json.Fields values = SettingsPanel.values(model.hyperparameters());
    row.text("kernel", model.hyperparameters().kernel().toString());
    tunedBy.ifPresent(method -> row.text("tuned by", method.toString()));
    values.keys().forEach(key -> row.hidden(key, values.get(key)));
    row.number("free energy", -model.logEvidence(), 2).hidden("log_evidence", model.logEvidence());
    Summaries.add(row, SelfCheck.of(model).brief(), model.selfAssessment().summary());
    Summaries.addYardsticks(row, SelfCheck.of(model).brief(), model.selfAssessment());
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
    List<ScaleScan.Point> points = scans.stream().flatMap(each -> each.points().stream()).toList();
    if (!points.isEmpty()) {
      page.chart(scan(scans, points.get(0).exact().error().name(), each -> each.error().value()))
          .chart(scan(scans, "log loss", Summary::logLoss));
    }
  }

  private static Chart scan(
      List<ScaleScan> scans, String measure, ToDoubleFunction<Summary> score) {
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
