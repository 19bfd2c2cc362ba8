package io.cavity.pages;

import io.cavity.Place;
import io.cavity.evaluation.Forecast;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.targets.Scores;
import java.util.List;

/** What {@code forecast} shows. */
final class ForecastPage {
  private ForecastPage() {}

  static Page of(Forecast forecast) {
    Scores now = forecast.model().selfAssessment();
    String source = Place.fileName(forecast.model().origin().source());
    Grid grid = new Grid();
    for (Forecast.Point point : forecast.points()) {
      Grid.Row row =
          grid.row()
              .brief("times", point.times())
              .count("rows", point.rows())
              .number("log loss", point.logLoss(), 4)
              .number("low", point.low(), 4)
              .number("high", point.high(), 4)
              .number("ratio", point.ratio(), 2);
      Targets.panelsOf(forecast.model()).forecast(row, point.ratio());
    }
    String level = Math.round(100 * Forecast.LEVEL) + " %";
    List<Forecast.Point> points = forecast.points();
    double[] times = Chart.column(points, Forecast.Point::times);
    double[] losses = Chart.column(points, Forecast.Point::logLoss);
    Chart chart =
        new Chart(
                "Log loss with more rows",
                new Chart.Axis("times the " + now.rows() + " rows", Chart.Scale.DOUBLINGS),
                Chart.Axis.linear("log loss"))
            .add(
                "trend",
                Chart.Style.GUIDE,
                0,
                Vectors.join(new double[] {1}, times),
                Vectors.join(new double[] {now.logLoss()}, losses))
            .add("today", Chart.Style.POINTS, 1, new double[] {1}, new double[] {now.logLoss()})
            .add(
                "forecast, with its " + level + " range",
                Chart.Style.POINTS,
                0,
                times,
                losses,
                Chart.column(points, Forecast.Point::low),
                Chart.column(points, Forecast.Point::high));
    Json.Fields today = Json.object().put("rows", now.rows()).put("log_loss", now.logLoss());
    now.logLossError().ifPresent(error -> today.put("log_loss_error", error));
    today.put("baseline", Json.object().put("log_loss", now.baseline().logLoss()));
    return new Page("More rows for " + source)
        .warn(forecast.notices())
        .heading("Log loss with more rows")
        .note(
            "%s: %s, with a held-out log loss of %s."
                .formatted(
                    source, Figures.count(now.rows(), "row"), Figures.fixed(now.logLoss(), 4)))
        .table(grid.table())
        .note(
            "Low to high is a "
                + level
                + " range, which includes the doubt about today's loss. Ratio is "
                + (now.isDensity() ? "the size of the errors beside today's" : "to today's loss")
                + ". A rule that these rows are too few to show cannot be foreseen.")
        .chart(chart)
        .main(grid, chart)
        .inJson(json -> json.put("level", Forecast.LEVEL).put("now", today));
  }
}
