package io.cavity.pages;

import static io.cavity.report.Chart.column;
import static io.cavity.report.Figures.count;

import io.cavity.Place;
import io.cavity.evaluation.Curves;
import io.cavity.evaluation.Spread;
import io.cavity.evaluation.Strategy;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.targets.Summary;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What {@code learning-curve} shows. */
final class CurvesPage {
  private CurvesPage() {}

  static Page of(Curves curves) {
    Grid grid = new Grid();
    boolean isInUnits = curves.error().unit() == Summary.Unit.LABEL;
    for (Curves.Point point : curves.points()) {
      grid.row()
          .text("strategy", point.strategy().toString())
          .count("labels", point.labels())
          .figure(curves.error().name(), OptionalDouble.of(point.error().mean()), isInUnits)
          .figure("standard error", curves.standardError(point.error()), isInUnits)
          .number("log loss", point.logLoss().mean(), 4)
          .number("log loss standard error", curves.standardError(point.logLoss()), 4);
    }
    boolean isShare = curves.error().unit() == Summary.Unit.SHARE;
    String measure = curves.error().name() + (isShare ? ", %" : "");
    Chart errors = chart(curves, "Test error", measure, Curves.Point::error, isShare ? 100 : 1);
    Page page =
        new Page("Learning curve of " + Place.fileName(curves.source()))
            .heading("Test error against the number of labels")
            .note(
                "%s: a pool of %s, %s to test on, and means over %s."
                    .formatted(
                        Place.fileName(curves.source()),
                        count(curves.poolRows(), "row"),
                        count(curves.testRows(), "row"),
                        count(curves.seeds(), "seed")))
            .explain(
                "Random labels rows by chance and fits them all at once. Online makes one pass over the same rows. Query lets the model choose its rows. Where a curve still falls, more labels are worth buying. Bars are one standard error over the seeds.")
            .chart(errors)
            .chart(chart(curves, "Test log loss", "log loss", Curves.Point::logLoss, 1))
            .table(grid.table())
            .main(grid, errors);
    verdicts(page, curves);
    return page.warn(curves.notices())
        .inJson(
            json ->
                json.put("pool_rows", curves.poolRows())
                    .put("test_rows", curves.testRows())
                    .put("seeds", curves.seeds()));
  }

  private static void verdicts(Page page, Curves curves) {
    List<Curves.Point> random = curves.of(Strategy.RANDOM);
    if (random.size() < 2) {
      return;
    }
    Curves.Point last = random.get(random.size() - 1);
    Curves.Point before =
        random.stream()
            .filter(point -> 2 * point.labels() <= last.labels())
            .reduce((a, b) -> b)
            .orElse(random.get(0));
    page.heading("Are more labels worth it?")
        .note(
            "From %s to %s random labels, the error went from %s to %s."
                .formatted(
                    before.labels(),
                    last.labels(),
                    curves.error().unit().text(before.error().mean()),
                    curves.error().unit().text(last.error().mean())));
    List<Curves.Point> queried = curves.of(Strategy.QUERY);
    IntStream.range(0, queried.size())
        .filter(i -> queried.get(i).labels() < last.labels())
        .filter(i -> queried.stream().skip(i).allMatch(point -> isNoWorse(curves, point, last)))
        .findFirst()
        .ifPresent(
            i ->
                page.note(
                    "%s queried labels did as well as %s random ones."
                        .formatted(queried.get(i).labels(), last.labels())));
  }

  /** Whether its error is lower by at least the standard error of the difference. */
  private static boolean isNoWorse(Curves curves, Curves.Point point, Curves.Point other) {
    double doubt =
        Math.hypot(
            curves.standardError(point.error()).orElse(Double.POSITIVE_INFINITY),
            curves.standardError(other.error()).orElse(Double.POSITIVE_INFINITY));
    return point.error().mean() + doubt <= other.error().mean();
  }

  private static Chart chart(
      Curves curves,
      String title,
      String measure,
      Function<Curves.Point, Spread> figure,
      double unit) {
    Chart chart = new Chart(title, new Axis("labels", Scale.DECADES), Axis.linear(measure));
    for (Strategy strategy : Strategy.values()) {
      List<Curves.Point> points = curves.of(strategy);
      Style style = strategy == Strategy.ONLINE ? Style.DASHED_WITH_POINTS : Style.LINE_WITH_POINTS;
      chart.add(
          strategy.toString(),
          style,
          List.of(Strategy.values()).indexOf(strategy),
          column(points, Curves.Point::labels),
          column(points, p -> unit * figure.apply(p).mean()),
          column(points, p -> unit * curves.standardError(figure.apply(p)).orElse(0)));
    }
    return chart;
  }
}
