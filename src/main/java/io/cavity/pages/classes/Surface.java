package io.cavity.pages.classes;

import io.cavity.model.Classifier;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Style;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.Palette;
import io.cavity.table.Encoding;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.table.encoding.Feature;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Maps of a model over its two inputs, in their own units. */
final class Surface {
  private static final double MARGIN = 0.15;
  private static final int BANDS = 6;

  private final Classifier model;
  private final List<String> names;
  private final double[][] points;
  private final int[] labels;
  private final double[][] cells = new double[Chart.CELLS * Chart.CELLS][];
  private final Predictions predictions;

  /** Adds nothing unless the model has two inputs, both numbers. */
  static void add(Page page, Classifier model, Table training) {
    List<Feature> inputs = model.encoding().features();
    if (inputs.size() == 2
        && inputs.stream().allMatch(input -> input.type() == Feature.Type.NUMBER)) {
      Surface surface = new Surface(model, training);
      page.heading("Decision surface")
          .explain(
              "The first map shows which class the model predicts at each point: the paler, the less sure. The second shows its uncertainty, which is greatest where it has no rows to go on.")
          .chart(surface.decision())
          .chart(surface.uncertainty());
    }
  }

  private Surface(Classifier model, Table training) {
    this.model = model;
    names = model.encoding().features().stream().map(Feature::column).toList();
    labels = model.encoding().encoder().labels(training);
    points = unscaled(model.encoding(), training);
    double[] across = ticks(0);
    double[] up = ticks(1);
    Arrays.setAll(cells, i -> new double[] {across[i % Chart.CELLS], up[i / Chart.CELLS]});
    predictions = model.predict(Tables.of(names, cells));
  }

  /** The two inputs of each row as they are in the table, a missing one as it is filled in. */
  private static double[][] unscaled(Encoding encoding, Table training) {
    Feature first = encoding.features().get(0);
    Feature second = encoding.features().get(1);
    return Arrays.stream(encoding.encoder().inputs(training))
        .map(row -> new double[] {first.quantity(row[0]), second.quantity(row[first.width()])})
        .toArray(double[][]::new);
  }

  private double[] ticks(int axis) {
    DoubleSummaryStatistics range =
        Arrays.stream(points).mapToDouble(point -> point[axis]).summaryStatistics();
    double span = range.getMax() > range.getMin() ? range.getMax() - range.getMin() : 1;
    return Vectors.of(
        Chart.CELLS,
        i -> range.getMin() + span * ((1 + 2 * MARGIN) * i / (Chart.CELLS - 1) - MARGIN));
  }

  private Chart decision() {
    Chart chart = blank("Predicted class");
    double[] edges =
        model.classes().size() <= 3 ? new double[] {0, 0.7, 0.9} : new double[] {0, 0.8};
    for (int k = 0; k < model.classes().size(); k++) {
      for (int band = 0; band < edges.length; band++) {
        int shade = k;
        double low = edges[band];
        double high = band + 1 < edges.length ? edges[band + 1] : 2;
        String range = band == 0 ? "below " + Figures.brief(high) : "from " + Figures.brief(low);
        add(
            chart,
            range + ": " + model.classes().get(k),
            Style.CELLS,
            Palette.tint(k, 0.1 + 0.35 * band / (edges.length - 1)),
            cells,
            i -> predictions.choice(i) == shade && confidence(i) >= low && confidence(i) < high);
      }
    }
    return withTrainingRows(chart);
  }

  private Chart uncertainty() {
    boolean binary = model.classes().size() == 2;
    Chart chart =
        blank(
            binary
                ? "Uncertainty: deviation of the latent score"
                : "Uncertainty: chance of being wrong");
    IntToDoubleFunction measure =
        i -> binary ? Math.sqrt(predictions.fieldVariance(i)) : 1 - confidence(i);
    double[] values = Vectors.of(cells.length, measure);
    double least = Arrays.stream(values).min().orElseThrow();
    double step = (Vectors.maxAbs(values) - least) / BANDS + Double.MIN_NORMAL;
    for (int band = 0; band < BANDS; band++) {
      int wanted = band;
      int grey = (int) (250 - 110.0 * band / (BANDS - 1));
      add(
          chart,
          "from " + Figures.fixed(least + band * step, 2),
          Style.CELLS,
          grey * 0x010101,
          cells,
          i -> Math.min(BANDS - 1, (int) ((values[i] - least) / step)) == wanted);
    }
    return withTrainingRows(chart);
  }

  private double confidence(int cell) {
    return predictions.probabilities(cell)[predictions.choice(cell)];
  }

  private Chart blank(String title) {
    return new Chart(title, Axis.linear(names.get(0)), Axis.linear(names.get(1)));
  }

  private Chart withTrainingRows(Chart chart) {
    for (int k = 0; k < model.classes().size(); k++) {
      int label = k;
      add(chart, model.classes().get(k), Style.POINTS, k, points, i -> labels[i] == label);
    }
    return chart;
  }

  private static void add(
      Chart chart, String name, Style style, int shade, double[][] all, IntPredicate chosen) {
    int[] rows = IntStream.range(0, all.length).filter(chosen).toArray();
    chart.add(
        name,
        style,
        shade,
        Vectors.of(rows.length, i -> all[rows[i]][0]),
        Vectors.of(rows.length, i -> all[rows[i]][1]));
  }
}
