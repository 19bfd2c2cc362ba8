package io.cavity.report;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.knowm.xchart.XYChart;

/**
 * Rules a logarithmic axis at round numbers. XChart's own ticks stay, unseen, so that it leaves
 * room for ours. Ranges are of logarithms.
 */
final class Decades {
  private static final Color UNSEEN = new Color(0, true);
  private static final double NARROWEST = 0.1;
  private static final int TICK = 3;

  private Decades() {}

  static void ruleX(XYChart plot, DoubleSummaryStatistics range, double anyY) {
    double low = range.getMin() - padding(range);
    double high = range.getMax() + padding(range);
    plot.getStyler()
        .setXAxisMin(low)
        .setXAxisMax(high)
        .setPlotGridVerticalLinesVisible(false)
        .setXAxisTickLabelsColor(UNSEEN)
        .setXAxisTickMarksColor(UNSEEN);
    for (double tick : ticks(low, high)) {
      Layers.add(plot, Math.log10(tick), anyY, (canvas, x, y) -> upright(canvas, x, tick));
    }
  }

  static void ruleY(XYChart plot, DoubleSummaryStatistics range, double anyX) {
    double low = range.getMin() - padding(range);
    double high = range.getMax() + padding(range);
    double[] ticks = ticks(low, high);
    int longest = Arrays.stream(ticks).mapToInt(t -> Figures.brief(t).length()).max().orElse(0);
    plot.getStyler()
        .setYAxisMin(low)
        .setYAxisMax(high)
        .setPlotGridHorizontalLinesVisible(false)
        .setYAxisTickLabelsColor(UNSEEN)
        .setYAxisTickMarksColor(UNSEEN)
        .setyAxisTickLabelsFormattingFunction(y -> Figures.fixed(y, Math.max(1, longest - 2)));
    for (double tick : ticks) {
      Layers.add(plot, anyX, Math.log10(tick), (canvas, x, y) -> level(canvas, y, tick));
    }
  }

  /** Powers of ten; over a shorter range their doubles and halves too; then even steps. */
  private static double[] ticks(double low, double high) {
    int stride = (int) Math.ceil((high - low) / 6);
    double[] leads = high - low > 2.2 ? new double[] {1} : new double[] {1, 2, 5};
    double[] round =
        within(
            low,
            high,
            IntStream.rangeClosed((int) Math.floor(low), (int) Math.ceil(high))
                .filter(power -> power % stride == 0)
                .mapToObj(power -> Arrays.stream(leads).map(lead -> lead * Math.pow(10, power)))
                .flatMapToDouble(values -> values));
    if (round.length >= 3 || leads.length == 1) {
      return round;
    }
    double rough = (Math.pow(10, high) - Math.pow(10, low)) / 6;
    double unit = Math.pow(10, Math.floor(Math.log10(rough)));
    double step =
        unit * DoubleStream.of(1, 2, 5).filter(m -> m * unit >= rough).findFirst().orElse(10);
    double first = Math.floor(Math.pow(10, low) / step);
    return within(low, high, IntStream.range(0, 9).mapToDouble(i -> (first + i) * step));
  }

  private static double[] within(double low, double high, DoubleStream values) {
    return values.filter(v -> Math.log10(v) > low - 1e-9 && Math.log10(v) < high + 1e-9).toArray();
  }

  private static double padding(DoubleSummaryStatistics range) {
    return Math.max(0, NARROWEST - (range.getMax() - range.getMin())) / 2;
  }

  private static void upright(Graphics2D canvas, double x, double tick) {
    Rectangle2D box = canvas.getClip().getBounds2D();
    rule(canvas, new Line2D.Double(x, box.getMaxY() + TICK, x, box.getMinY()), tick, 0, 16, 0.5);
  }

  private static void level(Graphics2D canvas, double y, double tick) {
    Rectangle2D box = canvas.getClip().getBounds2D();
    rule(canvas, new Line2D.Double(box.getMinX() - TICK, y, box.getMaxX(), y), tick, -5, 4, 1);
  }

  /** The label stands so far from the line's start, with a share of it to the left. */
  private static void rule(
      Graphics2D canvas, Line2D line, double tick, int right, int down, double share) {
    Shape plot = canvas.getClip();
    canvas.setClip(null);
    canvas.setColor(Painter.GRID);
    canvas.draw(line);
    Captions.write(
        canvas,
        Figures.brief(tick),
        Captions.SMALL,
        line.getX1() + right,
        line.getY1() + down,
        share);
    canvas.setClip(plot);
  }
}
