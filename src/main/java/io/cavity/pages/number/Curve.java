package io.cavity.pages.number;

import io.cavity.fit.KeptRows;
import io.cavity.fit.Model;
import io.cavity.model.number.Estimates;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Style;
import io.cavity.report.Page;
import io.cavity.table.Table;
import io.cavity.table.cell.Words;
import io.cavity.table.encoding.Feature;
import io.cavity.targets.Examples;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;

/** A model along its one input, in that column's own units. */
final class Curve {
  private static final int STEPS = 300;

  private final Model model;
  private final Feature input;

  private Curve(Model model) {
    this.model = model;
    input = model.encoding().features().get(0);
  }

  /** Adds nothing unless the model has one input, which is a number or a date. */
  static void add(Page page, Model model, Optional<Table> training) {
    if (model.encoding().features().size() == 1
        && model.encoding().features().get(0).isQuantity()) {
      new Curve(model).add(page, training);
    }
  }

  private void add(Page page, Optional<Table> training) {
    Examples all =
        model.kept() instanceof KeptRows kept
            ? kept.examples()
            : training
                .map(
                    table ->
                        model.target().read(table, model.encoding(), model.encoding().encoder()))
                .orElse(Examples.NONE);
    Examples rows =
        all.select(Window.thinned(all.count()).filter(i -> isPresent(all.inputs()[i])).toArray());
    double[][] along =
        along(rows.count() > 0 ? rows.inputs() : model.familiarity().typical().sample());
    if (along.length > 0) {
      page.heading("The curve")
          .explain(
              "The line is the prediction, and the band should hold nine in ten new values."
                  + Window.share(all.count()))
          .chart(chart(along, rows));
    }
  }

  private boolean isPresent(double[] row) {
    return !input.spell(row).equals(Words.MISSING);
  }

  /** Even steps over these rows. A date has more numbers than its place, so it keeps the rows. */
  private double[][] along(double[][] rows) {
    double[][] sorted =
        Arrays.stream(rows)
            .filter(this::isPresent)
            .sorted(Comparator.comparingDouble(row -> row[0]))
            .toArray(double[][]::new);
    if (sorted.length == 0 || input.type() == Feature.Type.DATE) {
      return sorted;
    }
    double step = (sorted[sorted.length - 1][0] - sorted[0][0]) / STEPS;
    double[][] even = Vectors.rows(STEPS + 1, i -> sorted[0].clone());
    for (int i = 0; i <= STEPS; i++) {
      even[i][0] += i * step;
    }
    return even;
  }

  private Chart chart(double[][] along, Examples rows) {
    Estimates said = (Estimates) model.predictEncoded(along);
    double[] lows = Vectors.of(along.length, i -> said.low(i, 0.9));
    double[] highs = Vectors.of(along.length, i -> said.high(i, 0.9));
    double[] means = Vectors.of(along.length, said::predicted);
    double[] labels = Vectors.of(rows.count(), i -> rows.labels().get(i).low());
    Window window = Window.around(Vectors.join(lows, means, highs), labels);
    String label = model.encoding().labelColumn();
    double[] x = places(along);
    double[] at = places(rows.inputs());
    return new Chart(
            label + " along " + input.column(),
            Chart.Axis.linear(input.column()),
            window.axis(label))
        .band("90 % interval", 0, x, within(window, lows), within(window, highs))
        .add(
            "rows",
            Style.DOTS,
            1,
            at,
            Arrays.stream(labels).map(y -> window.holds(y) ? y : Double.NaN).toArray())
        .add(
            Window.BEYOND,
            Style.CROSSES,
            1,
            at,
            Arrays.stream(labels)
                .map(y -> window.holds(y) ? Double.NaN : window.clamp(y))
                .toArray())
        .add("predicted", Style.LINE, 0, x, within(window, means));
  }

  private static double[] within(Window window, double[] values) {
    return Arrays.stream(values).map(window::clamp).toArray();
  }

  private double[] places(double[][] rows) {
    return Vectors.of(
        rows.length,
        i -> Chart.place(input.quantity(rows[i][0]), input.type() == Feature.Type.DATE));
  }
}
