package io.cavity.pages;

import io.cavity.evaluation.Gap;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Collectors;

/** The parts of a result that set approximations beside the exact posterior. */
final class GapPanels {
  private GapPanels() {}

  /** The figures, for programs. */
  static void addTo(Grid.Row row, Gap gap) {
    row.hidden("evidence_gap", gap.evidence())
        .hidden("mean_probability_gap", gap.meanProbability())
        .hidden("largest_probability_gap", gap.largestProbability());
    gap.model().logEvidenceError().ifPresent(error -> row.hidden("log_evidence_error", error));
  }

  /** {@code rows} says in words which rows were predicted. */
  static void add(Page page, List<Gap> gaps, String rows) {
    List<Gap> approximate =
        gaps.stream().filter(gap -> gap.model().logEvidenceError().isEmpty()).toList();
    if (approximate.isEmpty()) {
      return;
    }
    Grid grid = new Grid();
    approximate.forEach(
        gap ->
            grid.row()
                .text("method", method(gap))
                .text("kernel", kernel(gap))
                .number("evidence gap", gap.evidence(), 3)
                .number("mean probability gap", gap.meanProbability(), 4)
                .number("largest", gap.largestProbability(), 4));
    double evidenceError =
        gaps.stream()
            .mapToDouble(gap -> gap.exact().logEvidenceError().orElse(0))
            .max()
            .orElseThrow();
    double error =
        gaps.stream()
            .mapToDouble(
                gap ->
                    Vectors.maxAbs(
                        Vectors.of(
                            gap.truth().size(), row -> gap.truth().samplingError(row).orElse(0))))
            .max()
            .orElseThrow();
    page.heading("Distance from the exact posterior, on the " + rows)
        .table(grid.table())
        .note(
            "The smallest gap is the best approximation, whichever method is luckiest on the labels. Monte Carlo leaves a standard error of at most %s in an evidence and %s in a probability. The exact method's LOO figures are TAP's."
                .formatted(Figures.fixed(evidenceError, 4), Figures.fixed(error, 4)));
    if (gaps.get(0).truth().classes().size() > 2) {
      page.note("These gaps are of each class against the rest, before any calibration.");
    }
    page.inHtml(
        html ->
            approximate.stream()
                .collect(
                    Collectors.groupingBy(
                        GapPanels::kernel, LinkedHashMap::new, Collectors.toList()))
                .forEach((kernel, same) -> charts(html, kernel, same)));
  }

  /** Of the later of two classes, or else of the class that the exact posterior predicts. */
  private static void charts(Page page, String kernel, List<Gap> gaps) {
    Predictions truth = gaps.get(0).truth();
    IntFunction<String> name =
        row -> truth.classes().get(truth.classes().size() == 2 ? 1 : truth.likeliest(row));
    page.explain(
        "Each point is a row, under "
            + kernel
            + ". A method that was exact would lie on the grey line.");
    page.chart(
        chart(
            "Probabilities", "probability", gaps, (p, row) -> p.probability(row, name.apply(row))));
    page.chart(
        chart("Means of the field", "mean", gaps, (p, row) -> p.fieldMean(row, name.apply(row))));
    page.chart(
        chart(
            "Deviations of the field",
            "deviation",
            gaps,
            (p, row) -> Math.sqrt(p.fieldVariance(row, name.apply(row)))));
  }

  private static Chart chart(
      String title,
      String measure,
      List<Gap> gaps,
      ToDoubleBiFunction<Predictions, Integer> figure) {
    Predictions truth = gaps.get(0).truth();
    double[] exact = Vectors.of(truth.size(), row -> figure.applyAsDouble(truth, row));
    double[] ends = {
      Arrays.stream(exact).min().orElseThrow(), Arrays.stream(exact).max().orElseThrow()
    };
    Chart chart =
        new Chart(
            title,
            Chart.Axis.linear("exact " + measure),
            Chart.Axis.linear("approximate " + measure));
    for (int shade = 0; shade < gaps.size(); shade++) {
      Predictions own = gaps.get(shade).own();
      chart.add(
          method(gaps.get(shade)),
          Chart.Style.POINTS,
          shade,
          exact,
          Vectors.of(exact.length, row -> figure.applyAsDouble(own, row)));
    }
    return chart.add("exact", Chart.Style.GUIDE, 0, ends, ends);
  }

  private static String method(Gap gap) {
    return gap.model().origin().method().toString();
  }

  private static String kernel(Gap gap) {
    return gap.model().hyperparameters().kernel().toString();
  }
}
