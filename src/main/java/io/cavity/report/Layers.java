package io.cavity.report;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;

/** Series without names, through which XChart also places what it cannot draw itself. */
final class Layers {
  private Layers() {}

  /** Draws at a point of the canvas, which is clipped to the plot. */
  interface Pen {
    void draw(Graphics2D canvas, double x, double y);
  }

  static XYSeries add(XYChart plot, double[] x, double[] y, Marker marker) {
    XYSeries layer = plot.addSeries(String.valueOf(plot.getSeriesMap().size()), x, y);
    layer.setMarker(marker).setLineStyle(SeriesLines.NONE);
    return layer;
  }

  static XYSeries add(XYChart plot, double x, double y, Pen pen) {
    return add(plot, new double[] {x}, new double[] {y}, marker(pen));
  }

  static Marker marker(Pen pen) {
    return new Marker() {
      @Override
      public void paint(Graphics2D canvas, double across, double down, int markerSize) {
        canvas.setStroke(new BasicStroke(1));
        pen.draw(canvas, across, down);
      }
    };
  }
}
