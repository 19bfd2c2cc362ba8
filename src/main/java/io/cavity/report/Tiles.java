package io.cavity.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A value at every pair of two lists, drawn as equal tiles. The shade fades with the square root of
 * the distance from the best value, so that those near it can be told apart.
 *
 * @param values along the first list, for each of the second; NaN where there is none
 * @param best the value of the darkest shade, and {@code worst} of the palest
 */
public record Tiles(
    List<Double> across, List<Double> up, double[] values, double best, double worst) {
  private static final int LEFT = 44;
  private static final int BELOW = 18;
  private static final int KEY = 62;
  private static final int KEY_STEPS = 5;

  /** The least room for a number. */
  private static final int TEXT_WIDTH = 44;

  private static final int TEXT_HEIGHT = 16;

  void paint(Graphics2D canvas, Rectangle room) {
    canvas.translate(room.x, room.y);
    int width = room.width;
    int height = room.height;
    double w = (double) (width - LEFT - KEY) / across.size();
    double h = (double) (height - BELOW - 8) / up.size();
    double[] strengths =
        Arrays.stream(values).map(value -> Double.isNaN(value) ? -1 : strength(value)).toArray();
    IntFunction<Rectangle2D> tile =
        k ->
            new Rectangle2D.Double(
                LEFT + k % across.size() * w,
                height - BELOW - (Math.floorDiv(k, across.size()) + 1) * h,
                w,
                h);
    for (int k = 0; k < values.length; k++) {
      fill(canvas, tile.apply(k), values[k], w >= TEXT_WIDTH && h >= TEXT_HEIGHT);
    }
    double top = Arrays.stream(strengths).max().orElseThrow();
    canvas.setColor(new Color(Palette.colour(1)));
    canvas.setStroke(new BasicStroke(2));
    IntStream.range(0, values.length)
        .filter(k -> top >= 0 && strengths[k] == top)
        .forEach(k -> canvas.draw(tile.apply(k)));
    for (int i = 0; i < across.size(); i += (int) Math.ceil(TEXT_WIDTH / w)) {
      Lettering.write(
          canvas, Figures.brief(across.get(i), 3), LEFT + (i + 0.5) * w, height - 4, 0.5);
    }
    for (int j = 0; j < up.size(); j += (int) Math.ceil(TEXT_HEIGHT / h)) {
      Lettering.write(
          canvas, Figures.brief(up.get(j), 3), LEFT - 4, height - BELOW - (j + 0.5) * h + 4, 1);
    }
    for (int step = 0; step < (best == worst ? 1 : KEY_STEPS); step++) {
      double value = best + (worst - best) * Math.pow(step / (KEY_STEPS - 1.0), 2);
      fill(
          canvas,
          new Rectangle2D.Double(width - KEY + 8, 8 + step * 24, KEY - 12, 24),
          best % 1 == 0 && worst % 1 == 0 ? Math.rint(value) : value,
          true);
    }
    canvas.translate(-room.x, -room.y);
  }

  private double strength(double value) {
    return best == worst ? 1 : 1 - 0.97 * Math.sqrt((value - best) / (worst - best));
  }

  private void fill(Graphics2D canvas, Rectangle2D tile, double value, boolean withNumber) {
    if (!Double.isFinite(value)) {
      canvas.setColor(Color.GRAY);
      canvas.setStroke(new BasicStroke(1));
      canvas.draw(
          new Line2D.Double(tile.getMinX(), tile.getMinY(), tile.getMaxX(), tile.getMaxY()));
      canvas.draw(
          new Line2D.Double(tile.getMinX(), tile.getMaxY(), tile.getMaxX(), tile.getMinY()));
      return;
    }
    // Pale enough for black letters.
    canvas.setColor(new Color(Palette.tint(0, 0.75 * strength(value))));
    canvas.fill(tile);
    if (withNumber) {
      Lettering.write(
          canvas,
          Figures.brief(value, Math.abs(value) < 1 ? 3 : 4),
          tile.getCenterX(),
          tile.getCenterY() + 4,
          0.5);
    }
  }
}
