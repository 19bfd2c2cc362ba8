package io.cavity.pages;

import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.explain.Effect;
import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.TextTable;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Feature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;

/** What {@code explain} shows for a whole model. */
final class EffectsPage {
  /**
   * A chart is drawn for the largest so many effects. Of many classes, only each column's largest
   * is listed.
   */
  private static final int MOST_CHARTS = 12;

  private EffectsPage() {}

  static Page of(Model model, List<Effect> effects, List<Notice> notices) {
    Set<String> listed = new HashSet<>();
    List<Effect> largest = effects.stream().filter(effect -> listed.add(effect.column())).toList();
    boolean isChance = effects.stream().anyMatch(EffectsPage::isChance);
    String what = isChance ? "probability" : "prediction";
    List<String> headings = isChance ? List.of("column", "class") : List.of("column");
    TextTable table =
        new TextTable("l".repeat(headings.size()) + "rrrr")
            .header(Words.concat(headings, List.of("lowest at", what, "highest at", what)));
    for (Effect effect : largest) {
      List<String> cells = new ArrayList<>(List.of(effect.column()));
      effect.scale().className().ifPresent(cells::add);
      for (Effect.Point point : List.of(effect.lowest(), effect.highest())) {
        cells.addAll(List.of(point.value(), banded(point, isChance)));
      }
      table.row(cells);
    }
    Page page =
        new Page(
                "What the columns of %s do to %s"
                    .formatted(
                        Place.fileName(model.origin().source()), model.encoding().labelColumn()))
            .warn(notices)
            .heading("Effects of the columns")
            .table(table)
            .note(
                "Each is the mean %s over typical rows, were the column to have that value in them all, with a %s %% band. It is the model's view, and says nothing of cause."
                    .formatted(what, Math.round(100 * Effect.LEVEL)));
    if (!model.columns().texts().isEmpty()) {
      page.note(
          "A text has no values to set side by side, so this leaves out: %s. Explain some rows to see what their words do."
              .formatted(Words.list(model.columns().texts())));
    }
    List<Effect> charted = largest.stream().limit(MOST_CHARTS).toList();
    page.explain("The charts share one range, so that a small effect looks small.");
    charted.stream()
        .sorted(Comparator.comparing(effect -> !isCurve(effect)))
        .forEach(effect -> page.chart(chart(effect).reaching(range(charted))));
    return page.inJson(
        json -> json.put("rows", Json.of(effects, EffectsPage::json)).put("level", Effect.LEVEL));
  }

  private static boolean isChance(Effect effect) {
    return effect.scale().className().isPresent();
  }

  private static String banded(Effect.Point point, boolean isChance) {
    return isChance
        ? "%s (%s to %s)"
            .formatted(
                Figures.fixed(point.mean(), 2),
                Figures.fixed(point.low(), 2),
                Figures.fixed(point.high(), 2))
        : Figures.between(point.mean(), point.low(), point.high());
  }

  private static boolean isCurve(Effect effect) {
    return effect.points().size() > 1 && effect.points().get(0).quantity().isPresent();
  }

  /** The least that holds every band. */
  private static double[] range(List<Effect> effects) {
    DoubleSummaryStatistics ends =
        effects.stream()
            .flatMap(effect -> effect.points().stream())
            .flatMapToDouble(point -> DoubleStream.of(point.low(), point.high()))
            .filter(Double::isFinite)
            .summaryStatistics();
    return new double[] {ends.getMin(), ends.getMax()};
  }

  private static Chart chart(Effect effect) {
    List<Effect.Point> points = effect.points();
    double[] means = Chart.column(points, Effect.Point::mean);
    double[] lows = Chart.column(points, Effect.Point::low);
    double[] highs = Chart.column(points, Effect.Point::high);
    Chart.Axis up = Chart.Axis.linear(effect.scale().name());
    Chart chart = new Chart("Effect of " + effect.column(), Chart.Axis.linear(effect.column()), up);
    double[] x =
        isCurve(effect)
            ? Chart.column(
                points,
                p -> Chart.place(p.quantity().orElseThrow(), effect.type() == Feature.Type.DATE))
            : Vectors.of(points.size(), i -> i);
    if (isCurve(effect)) {
      return chart.band("", 0, x, lows, highs).add("", Chart.Style.LINE, 0, x, means);
    }

    return chart
        .naming(points.stream().map(Effect.Point::value).toList())
        .add("", Chart.Style.POINTS, 0, x, means, lows, highs);
  }

  private static Json json(Effect effect) {
    Json.Fields json = Json.object().put("column", effect.column());
    effect.scale().className().ifPresent(name -> json.put("class", name));
    String key = isChance(effect) ? "probability" : "predicted";
    return json.put("swing", effect.swing())
        .put("points", Json.of(effect.points(), point -> json(point, key)));
  }

  private static Json json(Effect.Point point, String key) {
    Json.Fields json = Json.object().put("value", point.value());
    point.quantity().ifPresent(number -> json.put("quantity", number));
    return json.put(key, point.mean()).put("low", point.low()).put("high", point.high());
  }
}
