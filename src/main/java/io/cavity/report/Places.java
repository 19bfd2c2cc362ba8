package io.cavity.report;

import java.awt.Color;
import java.awt.Graphics2D;
import java.util.List;
import org.knowm.xchart.XYChart;

/**
 * An x axis whose whole numbers have names. XChart's own ticks would thin them out, so each is
 * written upright beside its place, from the top of a {@link Chart.Scale#UNIT} axis down.
 */
final class Places {
  private Places() {}

  static void name(XYChart plot, List<String> names) {
    plot.getStyler()
        .setXAxisMin(-0.5)
        .setXAxisMax(names.size() - 0.5)
        .setXAxisTicksVisible(false)
        .setPlotGridVerticalLinesVisible(false);
    for (int place = 0; place < names.size(); place++) {
      String name = Captions.shortened(names.get(place), Captions.LONGEST_NAME);
      Layers.add(
          plot,
          place,
          1,
          (canvas, x, y) -> {
            Graphics2D upright = (Graphics2D) canvas.create();
            upright.setFont(Captions.SMALL);
            upright.setColor(Color.DARK_GRAY);
            upright.translate(x - 2 * Painter.MARKER_SIZE + 4, y);
            upright.rotate(-Math.PI / 2);
            upright.drawString(name, -upright.getFontMetrics().stringWidth(name), 0);
            upright.dispose();
          });
    }
  }
}
