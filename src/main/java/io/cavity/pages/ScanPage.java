package io.cavity.pages;

import io.cavity.Place;
import io.cavity.evaluation.Scan;
import io.cavity.inference.Method;
import io.cavity.io.Json;
import io.cavity.report.Chart;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.report.Tiles;
import io.cavity.targets.Summary;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** What {@code scan} shows. */
final class ScanPage {
  /** A figure of each fit. */
  private record Measure(String name, boolean isHigherBetter, ToDoubleFunction<Scan.Result> of) {
    double at(Scan.Cell cell) {
      return cell.result().map(of::applyAsDouble).orElse(Double.NaN);
    }
  }

  private ScanPage() {}

  static Page of(Scan scan) {
    Optional<Scan.Result> any =
        scan.cells().stream().flatMap(cell -> cell.result().stream()).findFirst();
    String error = any.map(result -> result.own().shownError().name()).orElse("errors");
    List<Measure> measures =
        new ArrayList<>(List.of(new Measure("log evidence", true, Scan.Result::logEvidence)));
    measures.addAll(measures("LOO", error, Scan.Result::own));
    if (any.flatMap(Scan.Result::test).isPresent()) {
      measures.addAll(measures("test", error, result -> result.test().orElseThrow()));
    }
    Grid grid = new Grid();
    scan.cells().forEach(cell -> addRow(grid.row(), cell));
    boolean isMap = scan.variances().size() > 1;
    List<Chart> charts =
        measures.stream()
            .map(measure -> isMap ? maps(scan, measure) : curves(scan, measure))
            .toList();
    Page page =
        new Page("Length scales and variances for " + Place.fileName(scan.source()))
            .warn(scan.notices())
            .explain(
                isMap
                    ? "Darker is better, on one scale for all methods, and a frame marks each method's best. A crossed cell has no solution."
                    : "A higher evidence is better, and so are fewer errors and a lower loss.");
    charts.forEach(page::chart);
    page.heading("Every setting").table(grid.table());
    if (!scan.methods().stream().allMatch(Method::hasOwnLeaveOneOut)) {
      page.note("The LOO figures of exact are TAP's, and those of online are its running error.");
    }
    return page.main(grid, Chart.sheet(isMap ? 1 : 2, charts));
  }

  private static List<Measure> measures(
      String rows, String error, Function<Scan.Result, Summary> of) {
    return List.of(
        new Measure(rows + " " + error, false, result -> of.apply(result).shownError().value()),
        new Measure(rows + " log loss", false, result -> of.apply(result).logLoss()));
  }

  private static void addRow(Grid.Row row, Scan.Cell cell) {
    row.text("method", cell.method().toString())
        .brief("length scale", cell.lengthScale())
        .brief("variance", cell.variance());
    if (cell.result().isPresent()) {
      Scan.Result result = cell.result().get();
      Summaries.add(row.number("log evidence", result.logEvidence(), 3), "LOO", result.own());
      result.logEvidenceError().ifPresent(error -> row.hidden("log_evidence_error", error));
      result.test().ifPresent(test -> Summaries.addTest(row, test));
    } else {
      row.remark("no solution");
    }
    row.hidden("converged", new Json.Flag(cell.result().isPresent()));
  }

  private static double[] values(Scan scan, Method method, Measure measure) {
    return scan.cells().stream()
        .filter(cell -> cell.method() == method)
        .mapToDouble(measure::at)
        .toArray();
  }

  private static Chart curves(Scan scan, Measure measure) {
    Chart chart =
        new Chart(
            measure.name,
            new Chart.Axis("length scale", Chart.Scale.DECADES),
            Chart.Axis.linear(measure.name));
    List<Method> methods = scan.methods();
    methods.forEach(
        method ->
            chart.add(
                method.toString(),
                // Methods may agree exactly, and a solid line would hide the first.
                method == methods.get(0)
                    ? Chart.Style.LINE_WITH_POINTS
                    : Chart.Style.DASHED_WITH_POINTS,
                methods.indexOf(method),
                Chart.column(scan.lengthScales(), x -> x),
                values(scan, method, measure)));
    return chart;
  }

  /** One for each method, side by side. */
  private static Chart maps(Scan scan, Measure measure) {
    DoubleSummaryStatistics range =
        scan.cells().stream().mapToDouble(measure::at).filter(Double::isFinite).summaryStatistics();
    double best = measure.isHigherBetter ? range.getMax() : range.getMin();
    double worst = measure.isHigherBetter ? range.getMin() : range.getMax();
    List<Chart> maps = new ArrayList<>();
    for (Method method : scan.methods()) {
      Tiles tiles =
          new Tiles(
              scan.lengthScales(), scan.variances(), values(scan, method, measure), best, worst);
      maps.add(Chart.map(method + ": " + measure.name, "length scale", "variance", tiles));
    }
    return Chart.sheet(maps.size(), maps);
  }
}
