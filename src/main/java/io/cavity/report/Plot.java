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
import java.util.stream.IntStream;

/** Draws a chart's series between its two ruled axes, or in named rows over one. */
final class Plot {
  private static final Color GRID = new Color(0xE4E4E4);
  private static final int GAP = 8;
  private static final int CAP = 3;

  /** The most that the name of a row may take, before it goes on in a second line. */
  private static final int NAME_WIDTH = 170;

  private final Graphics2D canvas;
  private final boolean hasRows;
  private final List<List<String>> names;
  private final Ruler xs;
  private final Ruler ys;
  private final Rectangle2D box;

  /** The room is for the labels of the ticks too. Returns what the axes enclose. */
  static Rectangle2D paint(Graphics2D canvas, Chart chart, Rectangle2D room) {
    Plot plot = new Plot(canvas, chart, room);
    plot.rule();
    chart.shown().forEach(plot::draw);
    chart.tags.forEach(plot::write);
    return plot.box;
  }

  static int heightOfRows(Chart chart) {
    int lines = names(chart).stream().mapToInt(List::size).max().orElse(1);
    return 4 * GAP + chart.places.size() * (GAP + lines * Lettering.LINE);
  }

  private static List<List<String>> names(Chart chart) {
    return chart.places.stream()
        .map(name -> Lettering.lines(Lettering.SMALL, name, NAME_WIDTH))
        .toList();
  }

  private Plot(Graphics2D canvas, Chart chart, Rectangle2D room) {
    this.canvas = canvas;
    hasRows = chart.hasRows();
    names = names(chart);
    List<Series> shown = chart.shown();
    xs =
        Ruler.over(
            chart.x.scale(), shown.stream().flatMapToDouble(series -> Arrays.stream(series.x())));
    ys =
        Ruler.over(
            chart.y.scale(),
            DoubleStream.concat(
                shown.stream().flatMapToDouble(Series::heights),
                chart.heights.stream().mapToDouble(y -> y)));
    double left =
        GAP
            + Lettering.widest(
                hasRows ? names.stream().flatMap(List::stream).toList() : ys.ticks().values());
    box =
        new Rectangle2D.Double(
            room.getX() + left,
            room.getY() + GAP,
            room.getWidth() - left - 2 * GAP,
            room.getHeight() - 4 * GAP);
  }

  /** Where a point of a series lies, from the left. */
  private double across(double x, double y) {
    return box.getMinX() + (hasRows ? ys.share(y) : xs.share(x)) * box.getWidth();
  }

  /** And from the top. */
  private double down(double x, double y) {
    return box.getMinY() + (hasRows ? (x + 0.5) / names.size() : 1 - ys.share(y)) * box.getHeight();
  }

  /** Numbers that would collide, or run over the edge, are left out. */
  private void rule() {
    canvas.setStroke(Marks.THIN);
    if (hasRows) {
      IntStream.range(0, names.size()).forEach(row -> level(names.get(row), down(row, 0)));
    } else {
      ys.ticks().forEach((value, label) -> level(List.of(label), down(0, value)));
    }
    double free = 0;
    for (Map.Entry<Double, String> tick : (hasRows ? ys : xs).ticks().entrySet()) {
      double x = across(tick.getKey(), tick.getKey());
      double half = Lettering.width(tick.getValue()) / 2;
      canvas.setColor(GRID);
      line(x, box.getMinY(), x, box.getMaxY() + CAP);
      if (x - half > free && x + half < box.getMaxX() + 2 * GAP) {
        Lettering.write(canvas, tick.getValue(), x, box.getMaxY() + 2 * GAP, 0.5);
        free = x + half + GAP;
      }
    }
    canvas.setColor(Color.GRAY);
    canvas.draw(box);
  }

  private void level(List<String> label, double y) {
    canvas.setColor(GRID);
    line(box.getMinX() - CAP, y, box.getMaxX(), y);
    Lettering.write(canvas, label, box.getMinX() - 2 * CAP, y, 1);
  }

  private void draw(Series series) {
    double[] x = new double[series.x().length];
    double[] y = new double[x.length];
    Arrays.setAll(x, i -> across(series.x()[i], series.y()[i]));
    Arrays.setAll(y, i -> down(series.x()[i], series.y()[i]));
    canvas.setColor(Marks.colour(series));
    if (series.style() == Style.REGION) {
      canvas.fill(Marks.path(x, y));
    }
    Marks.line(canvas, series.style(), Marks.path(x, y));
    for (int i = 0; i < x.length; i++) {
      if (Double.isNaN(x[i] + y[i])) {
        continue;
      }
      if (series.low()[i] < series.high()[i]) {
        span(
            series.x()[i],
            series.low()[i],
            series.high()[i],
            series.style() == Style.SPANS ? 0 : CAP);
      }
      switch (series.style()) {
        case BARS -> {
          double zero = across(0, 0);
          canvas.setColor(new Color(Palette.colour(series.shade() + (x[i] < zero ? 1 : 0))));
          tile((x[i] + zero) / 2, y[i], Math.abs(x[i] - zero), Lettering.LINE);
        }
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

  /**
   * A line from low to high, with caps. A lower end that the axis cannot show is cut off at the
   * foot.
   */
  private void span(double x, double low, double high, int cap) {
    if (Double.isNaN(ys.share(high))) {
      return;
    }
    canvas.setStroke(Marks.THIN);
    boolean isCut = Double.isNaN(ys.share(low));
    if (hasRows) {
      line(across(x, high), down(x, high), isCut ? box.getMinX() : across(x, low), down(x, high));
    } else {
      line(across(x, high), down(x, high), across(x, high), isCut ? box.getMaxY() : down(x, low));
    }
    int wide = hasRows ? 0 : cap;
    int tall = cap - wide;
    DoubleStream.of(low, high)
        .filter(end -> cap > 0 && !Double.isNaN(ys.share(end)))
        .forEach(
            end ->
                line(
                    across(x, end) - wide,
                    down(x, end) - tall,
                    across(x, end) + wide,
                    down(x, end) + tall));
  }

  /** To the right of its point, or to the left where the plot ends. */
  private void write(Chart.Tag tag) {
    double x = across(tag.x(), tag.y());
    double y = down(tag.x(), tag.y());
    if (x + Marks.SIZE + Lettering.width(tag.text()) < box.getMaxX()) {
      Lettering.write(canvas, tag.text(), x + Marks.SIZE, Math.min(y + 10, box.getMaxY() - CAP), 0);
    } else {
      Lettering.write(canvas, tag.text(), x - Marks.SIZE, y - 2, 1);
    }
  }

  private void line(double fromX, double fromY, double toX, double toY) {
    canvas.draw(new Line2D.Double(fromX, fromY, toX, toY));
  }

  private void tile(double middleX, double middleY, double width, double height) {
    canvas.fill(new Rectangle2D.Double(middleX - width / 2, middleY - height / 2, width, height));
  }
}
