package io.cavity.report;

import static io.cavity.report.Painter.HEIGHT;
import static io.cavity.report.Painter.WIDTH;

import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.util.List;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.lines.SeriesLines;

/**
 * A chart's title, axis names and legend. XChart can only fill the outlines of letters, which an
 * SVG file would not hold as text.
 */
final class Captions {
  static final int LONGEST_NAME = 32;
  static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 11);

  private static final Font AXIS = SMALL.deriveFont(12f);
  private static final Font TITLE = SMALL.deriveFont(Font.BOLD, 14);
  private static final int LINE = 20;
  private static final int SAMPLE = 24;

  private Captions() {}

  /** Returns the room that is left for the plot. */
  static Rectangle draw(Graphics2D canvas, Chart chart, List<XYSeries> legend) {
    int left = WIDTH - legend(canvas, legend);
    Rectangle room = new Rectangle(LINE, LINE + 4, left - LINE, HEIGHT - 2 * LINE - 4);
    double middle = room.getCenterX() + LINE / 2.0; // the ticks' labels push the plot to the right
    write(canvas, legible(chart.title), TITLE, middle, LINE, 0.5);
    write(canvas, shortened(chart.x.label(), 60), AXIS, middle, HEIGHT - 8, 0.5);
    canvas.rotate(-Math.PI / 2);
    write(canvas, shortened(chart.y.label(), 45), AXIS, -HEIGHT / 2.0, LINE - 4, 0.5);
    canvas.rotate(Math.PI / 2);
    return room;
  }

  /** Draws it at the right edge, and returns its width. */
  private static int legend(Graphics2D canvas, List<XYSeries> entries) {
    List<String> names =
        entries.stream().map(entry -> shortened(entry.getLabel(), LONGEST_NAME)).toList();
    int width =
        names.stream()
            .mapToInt(name -> SAMPLE + LINE + (int) width(canvas, name, SMALL))
            .max()
            .orElse(0);
    double step = Math.min(LINE, (HEIGHT - 2.0 * LINE) / entries.size());
    for (int i = 0; i < entries.size(); i++) {
      double y = HEIGHT / 2.0 + step * (i - entries.size() / 2.0);
      sample(canvas, entries.get(i), WIDTH - width, y);
      write(canvas, names.get(i), SMALL, WIDTH - width + SAMPLE + 8, y + 4, 0);
    }
    return width;
  }

  private static void sample(Graphics2D canvas, XYSeries series, int x, double y) {
    if (series.getFillColor() != null) {
      canvas.setColor(series.getFillColor());
      canvas.fillRect(x, (int) y - 7, SAMPLE, 14);
    }
    canvas.setColor(series.getLineColor());
    if (!series.getLineStyle().equals(SeriesLines.NONE)) {
      canvas.setStroke(series.getLineStyle());
      canvas.draw(new Line2D.Double(x, y, x + SAMPLE, y));
    }
    series.getMarker().paint(canvas, x + SAMPLE / 2.0, y, Painter.MARKER_SIZE);
  }

  /** Writes on the baseline y, with this share of the text left of x. */
  static void write(Graphics2D canvas, String text, Font font, double x, double y, double share) {
    canvas.setColor(Color.BLACK);
    canvas.setFont(font);
    canvas.drawString(text, (float) (x - share * width(canvas, text, font)), (float) y);
  }

  private static double width(Graphics2D canvas, String text, Font font) {
    return font.getStringBounds(text, canvas.getFontRenderContext()).getWidth();
  }

  /** Long names often differ only at the end, so the middle goes. */
  static String shortened(String name, int most) {
    return legible(
        name.length() > most
            ? name.substring(0, most / 2) + "…" + name.substring(name.length() - most / 2 + 1)
            : name);
  }

  /** Without the characters that XML cannot hold. */
  static String legible(String text) {
    return TextTable.printable(text).replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?");
  }
}
