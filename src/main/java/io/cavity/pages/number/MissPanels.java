package io.cavity.pages.number;

import io.cavity.likelihood.noise.Ladder;
import io.cavity.likelihood.quantity.Distribution;
import io.cavity.model.number.Errors;
import io.cavity.model.number.Miss;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Page;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** The charts of where predictions of a number go wrong. */
final class MissPanels {
  private final Errors errors;
  private final String label;
  private final List<Miss> misses;
  private final Window window;

  /** The range of the predictions. A weak model's is far narrower than the window. */
  private final double from;

  private final double to;

  private MissPanels(Errors errors, String label) {
    this.errors = errors;
    this.label = label;
    misses = Window.thinned(errors.rows()).mapToObj(errors::miss).toList();
    window =
        Window.around(
            Vectors.join(
                Chart.column(misses, Miss::low),
                Chart.column(misses, Miss::predicted),
                Chart.column(misses, Miss::high)),
            Chart.column(misses, Miss::label));
    DoubleSummaryStatistics range =
        misses.stream().mapToDouble(Miss::predicted).summaryStatistics();
    from = window.clamp(range.getMin());
    to = window.clamp(range.getMax());
  }

  /** Of such things as "test predictions". Only the HTML has them. */
  static void add(Page page, Errors errors, String label, String what) {
    page.inHtml(html -> new MissPanels(errors, label).add(html, what));
  }

  private void add(Page page, String what) {
    page.heading("Predicted against observed")
        .explain(
            "Each point is one of the %s, and its pale bar is the 90 %% interval. A perfect model would put every point on the dashed line, and an honest one leaves one in ten outside its bar.%s"
                .formatted(what, Window.share(errors.rows())))
        .chart(observed())
        .heading("Residuals")
        .explain(
            "What each prediction missed by. A bend or a slope means that the model is off for high or low values. A fan means only that some rows are harder, which the intervals should follow.")
        .chart(residuals())
        .heading("Are the quantiles honest?")
        .explain(
            "Of all rows, the share that fell below each predicted quantile. On the diagonal, every interval holds what it claims. A flatter line means that the intervals are too narrow, and a steeper one that they are too wide. A rounded value counts in part on both sides.")
        .chart(calibration());
  }

  private Chart observed() {
    Chart chart =
        new Chart(
            "Predicted against observed",
            window.axis("predicted " + label),
            window.axis("observed " + label));
    double[] x = Chart.column(misses, miss -> window.clamp(miss.predicted()));
    chart.add(
        "90 % interval",
        Style.SPANS,
        0,
        x,
        x,
        Chart.column(misses, miss -> window.clamp(miss.low())),
        Chart.column(misses, miss -> window.clamp(miss.high())));
    points(chart, miss -> window.clamp(miss.label()));
    return chart.guide("perfect", from, from, to, to);
  }

  private Chart residuals() {
    boolean isRatio = window.isWide();
    Axis up = Axis.decadesIf(isRatio, isRatio ? "observed / predicted" : "observed − predicted");
    Chart chart = new Chart("Residuals", window.axis("predicted " + label), up);
    points(
        chart,
        miss ->
            isRatio
                ? window.clamp(miss.label()) / window.clamp(miss.predicted())
                : window.clamp(miss.label()) - miss.predicted());
    double none = isRatio ? 1 : 0;
    return chart.guide("no error", from, none, to, none);
  }

  private void points(Chart chart, ToDoubleFunction<Miss> height) {
    Predicate<Miss> isShown = miss -> window.holds(miss.label());
    points(chart, "inside its interval", Style.DOTS, 0, isShown.and(Miss::isCovered), height);
    points(chart, "outside", Style.POINTS, 1, isShown.and(miss -> !miss.isCovered()), height);
    points(chart, Window.BEYOND, Style.CROSSES, 1, isShown.negate(), height);
  }

  private void points(
      Chart chart,
      String name,
      Style style,
      int shade,
      Predicate<Miss> which,
      ToDoubleFunction<Miss> height) {
    List<Miss> some = misses.stream().filter(which).toList();
    chart.add(
        name,
        style,
        shade,
        Chart.column(some, miss -> window.clamp(miss.predicted())),
        Chart.column(some, height));
  }

  private Chart calibration() {
    double[] levels = Vectors.of(Ladder.TWENTIETHS, Ladder::twentieth);
    return new Chart(
            "Calibration of the quantiles",
            new Axis("predicted quantile", Scale.UNIT),
            new Axis("share of the rows below it", Scale.UNIT))
        .guide("honest", 0, 0, 1, 1)
        .add("found", Style.LINE_WITH_POINTS, 0, levels, sharesBelow(errors, levels));
  }

  /** A value that has a probability of its own is spread evenly over the levels that it covers. */
  static double[] sharesBelow(Errors errors, double[] levels) {
    double[] shares = new double[levels.length];
    for (int row = 0; row < errors.rows(); row++) {
      Distribution said = errors.predictions().distribution(row);
      double from = 1 - said.atLeast(errors.label(row));
      double width = Math.max(1 - said.above(errors.label(row)) - from, Double.MIN_NORMAL);
      for (int k = 0; k < levels.length; k++) {
        shares[k] += errors.weight(row) * Vectors.clamp((levels[k] - from) / width, 0, 1);
      }
    }
    return Vectors.times(1 / errors.weight(), shares);
  }
}
