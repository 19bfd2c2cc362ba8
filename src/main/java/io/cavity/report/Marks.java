package io.cavity.report;

import io.cavity.report.Chart.Series;
import io.cavity.report.Chart.Style;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.Stroke;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How a series looks, in a plot and in its legend. Coordinates are the canvas's. */
final class Marks {
  static final int SIZE = 6;
  static final Stroke THIN = new BasicStroke(1);
  private static final Stroke SOLID =
      new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
  private static final Stroke DASHES =
      new BasicStroke(1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 4}, 0);

  private Marks() {}

  static Color colour(Series series) {
    Color own = new Color(Palette.colour(series.shade()));
    return switch (series.style()) {
      case GUIDE -> Color.GRAY;
      case CELLS -> new Color(series.shade());
      case DOTS -> new Color(own.getRed(), own.getGreen(), own.getBlue(), 170);
      case REGION, SPANS -> new Color(own.getRed(), own.getGreen(), own.getBlue(), 40);
      default -> own;
    };
  }

  /** The line through a series' points, if its style has one. */
  static void line(Graphics2D canvas, Style style, Shape path) {
    boolean isSolid = style == Style.LINE || style == Style.LINE_WITH_POINTS;
    if (isSolid || List.of(Style.GUIDE, Style.DASHED, Style.DASHED_WITH_POINTS).contains(style)) {
      canvas.setStroke(isSolid ? SOLID : DASHES);
      canvas.draw(path);
    }
  }

  /** The mark at one of its points, if its style has one. */
  static void point(Graphics2D canvas, Series series, double x, double y) {
    switch (series.style()) {
      case POINTS, LINE_WITH_POINTS -> canvas.fill(marker(series.shade(), x, y));
      case DASHED_WITH_POINTS -> cross(canvas, x, y, SIZE / 2.0);
      case DOTS -> canvas.fill(new Ellipse2D.Double(x - 2, y - 2, 4, 4));
      case CROSSES -> cross(canvas, x, y, SIZE);
      default -> {}
    }
  }

  private static Shape marker(int shade, double x, double y) {
    return switch (shade % 5) {
      case 0 -> new Ellipse2D.Double(x - SIZE / 2.0, y - SIZE / 2.0, SIZE, SIZE);
      case 1 -> polygon(3, 0, x, y);
      case 2 -> polygon(4, 0.5, x, y);
      case 3 -> polygon(4, 0, x, y);
      default -> polygon(3, 0.5, x, y);
    };
  }

  /** A regular one, with a corner at the top until it is turned by some share of a side. */
  private static Shape polygon(int sides, double turn, double x, double y) {
    double[] angles =
        IntStream.range(0, sides).mapToDouble(i -> 2 * Math.PI * (i + turn) / sides).toArray();
    return path(
        Arrays.stream(angles).map(angle -> x + 0.7 * SIZE * Math.sin(angle)).toArray(),
        Arrays.stream(angles).map(angle -> y - 0.7 * SIZE * Math.cos(angle)).toArray());
  }

  /** It breaks at a point that is NaN. */
  static Shape path(double[] x, double[] y) {
    Path2D path = new Path2D.Double();
    for (int i = 0; i < x.length; i++) {
      if (Double.isNaN(x[i] + y[i])) {
        continue;
      }
      if (i == 0 || Double.isNaN(x[i - 1] + y[i - 1])) {
        path.moveTo(x[i], y[i]);
      } else {
        path.lineTo(x[i], y[i]);
      }
    }
    return path;
  }

  private static void cross(Graphics2D canvas, double x, double y, double arm) {
    canvas.setStroke(new BasicStroke(1.5f));
    canvas.draw(new Line2D.Double(x - arm, y - arm, x + arm, y + arm));
    canvas.draw(new Line2D.Double(x - arm, y + arm, x + arm, y - arm));
  }
}
