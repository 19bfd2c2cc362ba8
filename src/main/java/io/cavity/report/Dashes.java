package io.cavity.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.XYChart;

/**
 * A dashed line. XChart would start the pattern afresh at every point, which makes a fine curve
 * look solid.
 */
final class Dashes implements Layers.Pen {
  private final Color colour;
  private @Nullable Point2D last;
  private float travelled;

  private Dashes(Color colour) {
    this.colour = colour;
  }

  static BasicStroke stroke(float phase) {
    return new BasicStroke(
        1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 4}, phase);
  }

  /** One layer for each stretch between gaps. */
  static void add(XYChart plot, Trace trace, Color colour) {
    for (int from = 0, to = 0; to <= trace.y().length; to++) {
      if (to == trace.y().length || Double.isNaN(trace.y()[to])) {
        if (to > from) {
          Layers.add(
              plot,
              Arrays.copyOfRange(trace.x(), from, to),
              Arrays.copyOfRange(trace.y(), from, to),
              Layers.marker(new Dashes(colour)));
        }
        from = to + 1;
      }
    }
  }

  @Override
  public void draw(Graphics2D canvas, double x, double y) {
    Point2D here = new Point2D.Double(x, y);
    if (last != null) {
      canvas.setColor(colour);
      canvas.setStroke(stroke(travelled));
      canvas.draw(new Line2D.Double(last, here));
      travelled += (float) here.distance(last);
    }
    last = here;
  }
}
