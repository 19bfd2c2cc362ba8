package io.cavity.pages.classes;

import static io.cavity.report.Chart.column;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Difference;
import io.cavity.evaluation.Gap;
import io.cavity.evaluation.Scored;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.targets.Target;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** The parts of a comparison that show how far apart the methods' probabilities lie. */
final class AgreementPanels {
  private AgreementPanels() {}

  static void add(Page page, Comparison result) {
    gaps(page, result.gaps(), result.gapRows());
    Grid differences = new Grid();
    for (Comparison.Pair pair : result.pairs()) {
      Difference difference = pair.difference();
      differences
          .row()
          .text("first", pair.reference().name())
          .text("second", pair.other().name())
          .number("mean gap", difference.meanGap(), 4)
          .number("largest gap", difference.largestGap(), 4)
          .count("disagreements", difference.disagreements())
          .count("only first wrong", difference.onlyFirstWrong())
          .count("only second wrong", difference.onlySecondWrong())
          .number("p value", difference.pValue(), 3);
    }
    if (!differences.isEmpty()) {
      page.heading("Row by row, on the " + result.rows())
          .table(differences.table())
          .note(
              "A gap is between the two probabilities of a row. The p value is McNemar's exact test on the rows that only one gets wrong: above 0.05, the difference in errors may well be chance.");
    }
    page.inHtml(html -> scatters(html, result))
        .inJson(json -> json.put("differences", differences.json()));
  }

  /** {@code rows} says in words which rows were predicted. */
  private static void gaps(Page page, List<Gap> gaps, String rows) {
    List<Gap> approximate =
        gaps.stream().filter(gap -> gap.model().logEvidenceError().isEmpty()).toList();
    if (approximate.isEmpty()) {
      return;
    }
    Grid grid = new Grid();
    approximate.forEach(
        gap ->
            grid.row()
                .text("method", gap.method())
                .text("kernel", gap.kernel())
                .number("evidence gap", gap.evidence(), 3)
                .number("mean probability gap", gap.meanProbability(), 4)
                .number("largest", gap.largestProbability(), 4));
    double evidenceError =
        Vectors.maxAbs(column(gaps, gap -> gap.exact().logEvidenceError().orElse(0)));
    double error = 0;
    for (Gap gap : gaps) {
      Predictions truth = (Predictions) gap.truth();
      error =
          Math.max(
              error,
              Vectors.maxAbs(Vectors.of(truth.size(), row -> truth.samplingError(row).orElse(0))));
    }
    page.heading("Distance from the exact posterior, on the " + rows)
        .table(grid.table())
        .note(
            "The smallest gap is the best approximation, whichever method is luckiest on the labels. Monte Carlo leaves a standard error of at most %s in an evidence and %s in a probability. The exact method's LOO figures are TAP's."
                .formatted(Figures.fixed(evidenceError, 4), Figures.fixed(error, 4)));
    Target target = gaps.get(0).exact().target();
    if (target.values().size() > 2) {
      String fields = target.fields().size() > 1 ? "of each class against the rest, " : "";
      page.note("These gaps are " + fields + "before any calibration.");
    }
    page.inHtml(
        html ->
            approximate.stream()
                .collect(
                    Collectors.groupingBy(Gap::kernel, LinkedHashMap::new, Collectors.toList()))
                .forEach((kernel, same) -> charts(html, kernel, same)));
  }

  /** Of the later of two classes, or else of the class that the exact posterior predicts. */
  private static void charts(Page page, String kernel, List<Gap> gaps) {
    Predictions truth = (Predictions) gaps.get(0).truth();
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
    Predictions truth = (Predictions) gaps.get(0).truth();
    double[] exact = Vectors.of(truth.size(), row -> figure.applyAsDouble(truth, row));
    DoubleSummaryStatistics range = Arrays.stream(exact).summaryStatistics();
    Chart chart =
        new Chart(title, Axis.linear("exact " + measure), Axis.linear("approximate " + measure));
    for (int shade = 0; shade < gaps.size(); shade++) {
      Predictions own = (Predictions) gaps.get(shade).own();
      chart.add(
          gaps.get(shade).method(),
          Style.POINTS,
          shade,
          exact,
          Vectors.of(exact.length, row -> figure.applyAsDouble(own, row)));
    }
    return chart.guide("exact", range.getMin(), range.getMin(), range.getMax(), range.getMax());
  }

  /** Of each approximation against the first, unless the exact posterior is there to judge by. */
  private static void scatters(Page page, Comparison result) {
    List<Comparison.Pair> pairs =
        result.pairs().stream()
            .filter(pair -> pair.other().model().isPresent() && result.gaps().isEmpty())
            .toList();
    if (!pairs.isEmpty()) {
      page.heading("Do the methods agree?")
          .explain(
              "Each point is a row. On the diagonal, both methods give it the same probability.");
    }
    pairs.forEach(pair -> page.chart(scatter(pair.reference(), pair.other())));
  }

  private static Chart scatter(Comparison.Entry first, Comparison.Entry second) {
    List<String> classes = first.scored().classes();
    boolean binary = classes.size() == 2;
    String event = ": probability of " + (binary ? classes.get(1) : "the true class");
    ToDoubleFunction<Scored.Row> probability = row -> row.probability(binary ? 1 : row.truth());
    double[] x = column(first.scored().rows(), probability);
    double[] y = column(second.scored().rows(), probability);
    return new Chart(
            second.method() + " against " + first.name(),
            new Axis(first.method() + event, Scale.UNIT),
            new Axis(second.method() + event, Scale.UNIT))
        .add("rows", Style.POINTS, 0, x, y)
        .guide("equal", 0, 0, 1, 1);
  }
}
