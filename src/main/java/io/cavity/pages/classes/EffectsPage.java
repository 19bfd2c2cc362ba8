package io.cavity.pages.classes;

import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.explain.Effect;
import io.cavity.io.Json;
import io.cavity.model.Classifier;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.encoding.Feature;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What {@code explain} shows for a whole model. */
final class EffectsPage {
  /**
   * A chart is drawn for the largest so many effects. Of many classes, only each column's largest
   * is listed.
   */
  private static final int MOST_CHARTS = 12;

  private EffectsPage() {}

  static Page of(Classifier model, List<Effect> effects, List<Notice> notices) {
    Set<String> listed = new HashSet<>();
    List<Effect> largest = effects.stream().filter(effect -> listed.add(effect.column())).toList();
    TextTable table =
        new TextTable("llrrrr")
            .header(
                List.of(
                    "column", "class", "lowest at", "probability", "highest at", "probability"));
    largest.forEach(
        effect ->
            table.row(
                effect.column(),
                effect.className(),
                effect.lowest().value(),
                banded(effect.lowest()),
                effect.highest().value(),
                banded(effect.highest())));
    Page page =
        new Page(
                "What the columns of %s do to %s"
                    .formatted(
                        Place.fileName(model.origin().source()), model.encoding().labelColumn()))
            .warn(notices)
            .heading("Effects of the columns")
            .table(table)
            .note(
                "Each is the mean probability over typical rows, were the column to have that value in them all, with a %s %% band. It is the model's view, and says nothing of cause."
                    .formatted(Math.round(100 * Effect.LEVEL)));
    largest.stream()
        .limit(MOST_CHARTS)
        .sorted(Comparator.comparing(effect -> !isCurve(effect)))
        .forEach(effect -> page.chart(chart(effect)));
    return page.inJson(
        json -> json.put("rows", Json.of(effects, EffectsPage::json)).put("level", Effect.LEVEL));
  }

  private static String banded(Effect.Point point) {
    return "%s (%s to %s)"
        .formatted(
            Figures.fixed(point.probability(), 2),
            Figures.fixed(point.band().low(), 2),
            Figures.fixed(point.band().high(), 2));
  }

  private static boolean isCurve(Effect effect) {
    return effect.points().size() > 1 && effect.points().get(0).quantity().isPresent();
  }

  private static Chart chart(Effect effect) {
    List<Effect.Point> points = effect.points();
    double[] means = Chart.column(points, Effect.Point::probability);
    double[] lows = Chart.column(points, point -> point.band().low());
    double[] highs = Chart.column(points, point -> point.band().high());
    String band = Math.round(100 * Effect.LEVEL) + " % band";
    Chart.Axis up = new Chart.Axis("probability of " + effect.className(), Chart.Scale.UNIT);
    Chart chart = new Chart("Effect of " + effect.column(), Chart.Axis.linear(effect.column()), up);
    if (isCurve(effect)) {
      boolean isDate = effect.type() == Feature.Type.DATE;
      double[] x = Chart.column(points, p -> Chart.place(p.quantity().orElseThrow(), isDate));
      return chart.band(band, 0, x, lows, highs).add("mean", Chart.Style.LINE, 0, x, means);
    }
    double[] places = Vectors.of(points.size(), i -> i);
    return chart
        .naming(points.stream().map(Effect.Point::value).toList())
        .add("mean, with its " + band, Chart.Style.POINTS, 0, places, means, lows, highs);
  }

  private static Json json(Effect effect) {
    return Json.object()
        .put("column", effect.column())
        .put("class", effect.className())
        .put("swing", effect.swing())
        .put("points", Json.of(effect.points(), EffectsPage::json));
  }

  private static Json json(Effect.Point point) {
    Json.Fields json = Json.object().put("value", point.value());
    point.quantity().ifPresent(number -> json.put("quantity", number));
    return json.put("probability", point.probability())
        .put("low", point.band().low())
        .put("high", point.band().high());
  }
}
