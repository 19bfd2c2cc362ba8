package io.cavity.report;

import static io.cavity.report.Chart.HEIGHT;
import static io.cavity.report.Chart.WIDTH;

import io.cavity.report.Chart.Series;
import io.cavity.report.Chart.Style;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Line2D;
import java.util.List;

/** Lays a {@link Chart} out on a canvas: its title, the names of its axes, its legend and plot. */
final class Painter {
  private static final int LINE = 20;
  private static final int SAMPLE = 24;

  private Painter() {}

  static void paint(Chart chart, Graphics2D canvas) {
    canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    canvas.setFont(Lettering.SMALL);
    canvas.setColor(Color.WHITE);
    canvas.fillRect(0, 0, chart.width(), chart.height());
    for (int i = 0; i < chart.panels.size(); i++) {
      Chart panel = chart.panels.get(i);
      Graphics2D own = (Graphics2D) canvas.create();
      own.translate(i % chart.across * panel.width(), i / chart.across * panel.height());
      paint(panel, own);
      own.dispose();
    }
    if (!chart.panels.isEmpty()) {
      return;
    }
    int right = WIDTH - legend(canvas, chart.shown());
    Rectangle room = new Rectangle(LINE + 4, LINE + 4, right - LINE - 4, HEIGHT - 2 * LINE - 4);
    captions(canvas, chart, room.getCenterX() + LINE / 2.0); // the ticks push the plot to the right
    chart.tiles.ifPresentOrElse(
        tiles -> tiles.paint(canvas, room), () -> Plot.paint(canvas, chart, room));
  }

  private static void captions(Graphics2D canvas, Chart chart, double middle) {
    canvas.setFont(Lettering.SMALL.deriveFont(Font.BOLD, 14));
    Lettering.write(canvas, Lettering.legible(chart.title), middle, LINE, 0.5);
    canvas.setFont(Lettering.SMALL.deriveFont(12f));
    Lettering.write(canvas, Lettering.shortened(chart.x.label(), 60), middle, HEIGHT - 8, 0.5);
    canvas.rotate(-Math.PI / 2);
    Lettering.write(canvas, Lettering.shortened(chart.y.label(), 45), -HEIGHT / 2.0, LINE - 4, 0.5);
    canvas.rotate(Math.PI / 2);
    canvas.setFont(Lettering.SMALL);
  }

  /** Draws it at the right edge, and returns its width. */
  private static int legend(Graphics2D canvas, List<Series> all) {
    List<Series> entries = all.stream().filter(series -> series.style() != Style.BARS).toList();
    List<String> names =
        entries.stream()
            .map(entry -> Lettering.shortened(entry.name(), Lettering.LONGEST_NAME))
            .toList();
    int width = names.isEmpty() ? 0 : SAMPLE + LINE + (int) Lettering.widest(canvas, names);
    int x = WIDTH - width;
    double step = Math.min(LINE, (HEIGHT - 2.0 * LINE) / entries.size());
    for (int i = 0; i < entries.size(); i++) {
      Series series = entries.get(i);
      double y = HEIGHT / 2.0 + step * (i - entries.size() / 2.0);
      canvas.setColor(Marks.colour(series));
      if (List.of(Style.REGION, Style.SPANS, Style.CELLS).contains(series.style())) {
        canvas.fillRect(x, (int) y - 7, SAMPLE, 14);
      }
      Marks.line(canvas, series.style(), new Line2D.Double(x, y, x + SAMPLE, y));
      Marks.point(canvas, series, x + SAMPLE / 2.0, y);
      Lettering.write(canvas, names.get(i), x + SAMPLE + 8, y + 4, 0);
    }
    return width;
  }
}
