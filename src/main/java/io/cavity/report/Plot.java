package io.cavity.report;

import io.cavity.report.Chart.Series;
import io.cavity.report.Chart.Style;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Draws a chart's series between its two ruled axes. */
final class Plot {
  private static final Color GRID = new Color(0xE4E4E4);
  private static final int GAP = 8;
  private static final int CAP = 3;

  private final Graphics2D canvas;
  private final Ruler across;
  private final Ruler up;
  private final Rectangle2D box;

  /** The room is for the labels of the ticks too. */
  static void paint(Graphics2D canvas, Chart chart, Rectangle2D room) {
    List<Series> shown = chart.shown();
    Plot plot =
        new Plot(
            canvas,
            Ruler.over(
                chart.x.scale(),
                shown.stream().flatMapToDouble(series -> Arrays.stream(series.x())),
                chart.places),
            Ruler.over(
                chart.y.scale(),
                DoubleStream.concat(
                    shown.stream().flatMapToDouble(Series::heights),
                    chart.heights.stream().mapToDouble(y -> y)),
                List.of()),
            room);
    plot.rule();
    shown.forEach(plot::draw);
    chart.tags.forEach(plot::write);
  }

  private Plot(Graphics2D canvas, Ruler across, Ruler up, Rectangle2D room) {
    this.canvas = canvas;
    this.across = across;
    this.up = up;
    double slant = across.names().isEmpty() ? 0 : widestLabel(across) / Math.sqrt(2);
    double left = GAP + Math.max(widestLabel(up), 0.7 * slant);
    box =
        new Rectangle2D.Double(
            room.getX() + left,
            room.getY() + GAP,
            room.getWidth() - left - 2 * GAP,
            room.getHeight() - slant - 4 * GAP);
  }

  private double widestLabel(Ruler ruler) {
    return Lettering.widest(canvas, List.copyOf(ruler.ticks().values()));
  }

  private double x(double value) {
    return box.getMinX() + across.share(value) * box.getWidth();
  }

  private double y(double value) {
    return box.getMaxY() - up.share(value) * box.getHeight();
  }

  /** Names are slanted, so that all of them fit. Numbers that would collide are thinned out. */
  private void rule() {
    canvas.setStroke(Marks.THIN);
    up.ticks()
        .forEach(
            (value, label) -> {
              canvas.setColor(GRID);
              line(box.getMinX() - CAP, y(value), box.getMaxX(), y(value));
              Lettering.write(canvas, label, box.getMinX() - 2 * CAP, y(value) + 4, 1);
            });
    double free = 0;
    for (Map.Entry<Double, String> tick : across.ticks().entrySet()) {
      double x = x(tick.getKey());
      double y = box.getMaxY() + 2 * GAP;
      double half = Lettering.width(canvas, tick.getValue()) / 2;
      canvas.setColor(GRID);
      line(x, box.getMinY(), x, box.getMaxY() + CAP);
      if (!across.names().isEmpty()) {
        canvas.rotate(-Math.PI / 4, x, y);
        Lettering.write(canvas, tick.getValue(), x + 2 * CAP, y, 1);
        canvas.rotate(Math.PI / 4, x, y);
      } else if (x - half > free) {
        Lettering.write(canvas, tick.getValue(), x, y, 0.5);
        free = x + half + GAP;
      }
    }
    canvas.setColor(Color.DARK_GRAY);
    canvas.draw(box);
  }

  private void draw(Series series) {
    double[] x = Arrays.stream(series.x()).map(this::x).toArray();
    double[] y = Arrays.stream(series.y()).map(this::y).toArray();
    canvas.setColor(Marks.colour(series));
    if (series.style() == Style.REGION) {
      canvas.fill(Marks.path(x, y));
    }
    Marks.line(canvas, series.style(), Marks.path(x, y));
    for (int i = 0; i < x.length; i++) {
      if (Double.isNaN(x[i] + y[i])) {
        continue;
      }
      if (series.style() == Style.SPANS) {
        canvas.setStroke(Marks.THIN);
        line(x[i], y(series.low()[i]), x[i], y(series.high()[i]));
      } else if (series.low()[i] < series.high()[i]) {
        errorBar(x[i], y(series.low()[i]), y(series.high()[i]));
      }
      switch (series.style()) {
        case BARS -> tile(x[i], (y[i] + y(0)) / 2, 0.8 * (x(1) - x(0)), Math.abs(y[i] - y(0)));
        // A little larger than a cell of the map, so that no gaps show.
        case CELLS ->
            tile(
                x[i],
                y[i],
                1.1 * box.getWidth() / Chart.CELLS,
                1.1 * box.getHeight() / Chart.CELLS);
        default -> Marks.point(canvas, series, x[i], y[i]);
      }
    }
  }

  /** A lower end that the axis cannot show is cut off at the foot. */
  private void errorBar(double x, double low, double high) {
    if (!Double.isNaN(high)) {
      canvas.setStroke(Marks.THIN);
      line(x, high, x, Double.isNaN(low) ? box.getMaxY() : low);
      DoubleStream.of(low, high)
          .filter(Double::isFinite)
          .forEach(y -> line(x - CAP, y, x + CAP, y));
    }
  }

  /** To the right of its point, or to the left where the plot ends. */
  private void write(Chart.Tag tag) {
    double x = x(tag.x());
    if (x + Marks.SIZE + Lettering.width(canvas, tag.text()) < box.getMaxX()) {
      Lettering.write(canvas, tag.text(), x + Marks.SIZE, y(tag.y()) + 10, 0);
    } else {
      Lettering.write(canvas, tag.text(), x - Marks.SIZE, y(tag.y()) - 2, 1);
    }
  }

  private void line(double fromX, double fromY, double toX, double toY) {
    canvas.draw(new Line2D.Double(fromX, fromY, toX, toY));
  }

  private void tile(double middleX, double middleY, double width, double height) {
    canvas.fill(new Rectangle2D.Double(middleX - width / 2, middleY - height / 2, width, height));
  }
}
