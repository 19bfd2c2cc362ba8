package io.cavity.pages.number;

import io.cavity.evaluation.Comparison;
import io.cavity.evaluation.Gap;
import io.cavity.evaluation.Showing;
import io.cavity.inference.Fields;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Style;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.targets.Answers;
import io.cavity.targets.Summary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/** The parts of a comparison that show how far apart the methods' fields and predictions lie. */
public final class Agreement {
  private Agreement() {}

  /**
   * What the tables mean for one kind of target.
   *
   * @param prediction what each entry says of a row
   * @param scores a note on the figures
   * @param loss what the t-test compares
   */
  public record Wording(String prediction, String scores, String loss) {}

  /** Adds to an entry's row, for programs, how far its field is from the exact one. */
  public static void gap(Grid.Row row, Gap gap) {
    row.hidden("mean_field_gap", Vectors.mean(shifts(gap)))
        .hidden("largest_field_gap", Vectors.maxAbs(shifts(gap)))
        .hidden("deviation_ratio", ratio(gap));
  }

  /** Of the field's mean at each row, in exact deviations. */
  private static double[] shifts(Gap gap) {
    double[] gaps = Vectors.minus(field(gap.own()).means(), field(gap.truth()).means());
    return inDeviations(gap, row -> Math.abs(gaps[row]));
  }

  /** The mean of the field's deviation over the exact one. */
  private static double ratio(Gap gap) {
    double[] own = deviations(gap.own());
    return Vectors.mean(inDeviations(gap, row -> own[row]));
  }

  /** A field that is known for certain has no gap. */
  private static double[] inDeviations(Gap gap, IntToDoubleFunction value) {
    double[] exact = deviations(gap.truth());
    return Vectors.of(exact.length, i -> exact[i] > 0 ? value.applyAsDouble(i) / exact[i] : 0);
  }

  private static Fields field(Answers answers) {
    return answers.fields().get(0);
  }

  private static double[] deviations(Answers answers) {
    return Arrays.stream(field(answers).variances()).map(Math::sqrt).toArray();
  }

  /** A sentence on the Monte Carlo error of a sampled field. */
  public static String samplingError(Answers exact) {
    double[] errors = field(exact).errors();
    return errors.length == 0
        ? ""
        : "The standard error of the field's mean is at most %s."
            .formatted(Figures.brief(Vectors.maxAbs(errors), 2));
  }

  /** Each approximation beside the exact posterior, if that is among the entries. */
  private static void gaps(Page page, Comparison result) {
    List<Gap> gaps =
        result.gaps().stream().filter(gap -> gap.model().logEvidenceError().isEmpty()).toList();
    if (gaps.isEmpty()) {
      return;
    }
    Grid grid = new Grid();
    double evidenceError = 0;
    double error = 0;
    Map<String, List<Gap>> byKernel = new LinkedHashMap<>();
    for (Gap gap : gaps) {
      grid.row()
          .text("method", gap.method())
          .text("kernel", gap.kernel())
          .number("evidence gap", gap.evidence(), 3)
          .number("mean field gap", Vectors.mean(shifts(gap)), 4)
          .number("largest", Vectors.maxAbs(shifts(gap)), 4)
          .number("deviation ratio", ratio(gap), 3);
      double[] errors = field(gap.truth()).errors();
      evidenceError = Math.max(evidenceError, gap.exact().logEvidenceError().orElse(0));
      error = Math.max(error, Vectors.maxAbs(inDeviations(gap, row -> errors[row])));
      byKernel.computeIfAbsent(gap.kernel(), kernel -> new ArrayList<>()).add(gap);
    }
    page.heading("Distance from the exact posterior, on the " + result.gapRows())
        .table(grid.table())
        .note(
            "A field gap is between two means of the field at a row, in exact deviations, and the ratio is of the deviations. Monte Carlo leaves a standard error of at most %s in an evidence and %s in a field gap. The exact method's LOO figures are TAP's."
                .formatted(Figures.fixed(evidenceError, 4), Figures.fixed(error, 4)))
        .inHtml(html -> byKernel.forEach((kernel, same) -> charts(html, kernel, same)));
  }

  private static void charts(Page page, String kernel, List<Gap> gaps) {
    page.explain(
            "Each point is a row, under %s. A method that was exact would lie on the grey line."
                .formatted(kernel))
        .chart(chart("Means of the field", "mean", gaps, answers -> field(answers).means()))
        .chart(chart("Deviations of the field", "deviation", gaps, Agreement::deviations));
  }

  private static Chart chart(
      String title, String measure, List<Gap> gaps, Function<Answers, double[]> figure) {
    double[] exact = figure.apply(gaps.get(0).truth());
    Chart chart =
        new Chart(title, Axis.linear("exact " + measure), Axis.linear("approximate " + measure));
    for (int shade = 0; shade < gaps.size(); shade++) {
      Gap gap = gaps.get(shade);
      chart.add(gap.method(), Style.POINTS, shade, exact, figure.apply(gap.own()));
    }
    return withDiagonal(chart, "exact", exact);
  }

  /** The gaps, every entry's scores, and each beside the one that it is measured against. */
  public static void add(Page page, Comparison result, Wording words) {
    gaps(page, result);
    Grid scores = new Grid();
    Map<String, Showing> byName = new HashMap<>();
    for (Comparison.Entry entry : result.scored()) {
      Grid.Row row = scores.row().text("method", entry.name());
      for (Summary.Figure each :
          byName.computeIfAbsent(entry.name(), name -> Showing.of(entry)).figures()) {
        if (each.unit() == Summary.Unit.SHARE) {
          row.percent(each.name(), each.value());
        } else {
          row.brief(each.name(), each.value());
        }
      }
    }
    Grid differences = new Grid();
    List<Chart> charts = new ArrayList<>();
    for (Comparison.Pair pair : result.pairs()) {
      Showing first = Objects.requireNonNull(byName.get(pair.reference().name()));
      Showing second = Objects.requireNonNull(byName.get(pair.other().name()));
      double[] gaps = Vectors.minus(first.predictions(), second.predictions());
      differences
          .row()
          .text("first", pair.reference().name())
          .text("second", pair.other().name())
          .digits("mean gap", Vectors.mean(Arrays.stream(gaps).map(Math::abs).toArray()), 3)
          .digits("largest gap", Vectors.maxAbs(gaps), 3)
          .number("p value", first.pValue(second), 3);
      if (result.gaps().isEmpty() && pair.other().model().isPresent()) {
        charts.add(scatter(pair, words.prediction, first.predictions(), second.predictions()));
      }
    }
    if (!scores.isEmpty()) {
      page.heading("Scores of the " + result.rows()).table(scores.table()).note(words.scores);
    }
    if (!differences.isEmpty()) {
      page.heading("Row by row, on the " + result.rows())
          .table(differences.table())
          .note(
              "A gap is in a row's %s. The p value is the paired t-test of the rows' %s: above 0.05, the difference may well be chance."
                  .formatted(words.prediction, words.loss));
    }
    if (!charts.isEmpty()) {
      page.inHtml(
          html -> {
            html.heading("Do the methods agree?")
                .explain("Each point is a row. On the diagonal, both methods say the same of it.");
            charts.forEach(html::chart);
          });
    }
    page.inJson(json -> json.put("scores", scores.json()).put("differences", differences.json()));
  }

  private static Chart scatter(Comparison.Pair pair, String what, double[] x, double[] y) {
    Chart chart =
        new Chart(
            pair.other().method() + " against " + pair.reference().name(),
            Axis.linear(pair.reference().method() + ": " + what),
            Axis.linear(pair.other().method() + ": " + what));
    return withDiagonal(chart.add("rows", Style.POINTS, 0, x, y), "equal", x);
  }

  private static Chart withDiagonal(Chart chart, String name, double[] along) {
    DoubleSummaryStatistics range = Arrays.stream(along).summaryStatistics();
    return chart.guide(name, range.getMin(), range.getMin(), range.getMax(), range.getMax());
  }
}
