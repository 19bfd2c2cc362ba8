package io.cavity.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import org.knowm.xchart.XYChart;

/** Error bars from their two ends, since XChart's own are symmetric on the page. */
final class ErrorBars {
  private static final double CAP = 3;

  private ErrorBars() {}

  static void add(XYChart plot, Trace trace, Color colour) {
    for (int i = 0; i < trace.x().length; i++) {
      double x = trace.x()[i];
      double low = trace.low()[i];
      double high = trace.high()[i];
      if (Double.isNaN(high)) {
        continue;
      }
      if (Double.isNaN(low)) {
        Layers.add(plot, x, high, ErrorBars::toFoot).setMarkerColor(colour);
      } else {
        Layers.add(
                plot, new double[] {x, x}, new double[] {low, high}, Layers.marker(ErrorBars::cap))
            .setMarkerColor(colour)
            .setLineColor(colour)
            .setLineStyle(new BasicStroke(1));
      }
    }
  }

  private static void cap(Graphics2D canvas, double x, double y) {
    canvas.draw(new Line2D.Double(x - CAP, y, x + CAP, y));
  }

  private static void toFoot(Graphics2D canvas, double x, double y) {
    cap(canvas, x, y);
    canvas.draw(new Line2D.Double(x, y, x, canvas.getClip().getBounds2D().getMaxY()));
  }
}
