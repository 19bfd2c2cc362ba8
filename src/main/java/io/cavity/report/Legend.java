package io.cavity.report;

import io.cavity.report.Chart.Series;
import io.cavity.report.Chart.Style;
import java.awt.Graphics2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The key to a chart's series. It stands in columns under the plot, and so takes none of its width.
 */
final class Legend {
  private static final int SAMPLE = 22;
  private static final int GAP = 5;
  private static final int BETWEEN = 14;

  private record Entry(Series series, List<String> name) {
    double width() {
      return SAMPLE + GAP + Lettering.widest(name) + BETWEEN;
    }
  }

  private final List<Entry> entries;
  private final int width;
  private final int columns;

  /** A lone series needs no key. */
  Legend(List<Series> shown, int width) {
    this.width = width;
    int room = width - SAMPLE - GAP - BETWEEN;
    entries =
        shown.stream()
            .filter(series -> shown.size() > 1 && !series.name().isEmpty())
            .map(series -> new Entry(series, Lettering.lines(Lettering.SMALL, series.name(), room)))
            .toList();
    // The fewest lines, filled evenly.
    columns =
        IntStream.rangeClosed(1, entries.size())
            .map(lines -> (entries.size() + lines - 1) / lines)
            .filter(count -> left(count, count) <= width)
            .findFirst()
            .orElse(1);
  }

  /** Where a column starts, were there so many. */
  private double left(int column, int of) {
    double[] widths = new double[of];
    for (int i = 0; i < entries.size(); i++) {
      widths[i % of] = Math.max(widths[i % of], entries.get(i).width());
    }
    return Arrays.stream(widths, 0, column).sum();
  }

  /** Where a line starts. */
  private int top(int line) {
    int[] heights = new int[line];
    for (int i = 0; i < Math.min(entries.size(), line * columns); i++) {
      heights[i / columns] =
          Math.max(heights[i / columns], GAP + Lettering.LINE * entries.get(i).name.size());
    }
    return Arrays.stream(heights).sum();
  }

  int height() {
    return top(entries.size());
  }

  void paint(Graphics2D canvas, double y) {
    double x = (width - left(columns, columns) + BETWEEN) / 2;
    for (int i = 0; i < entries.size(); i++) {
      double middle = (top(i / columns) + top(i / columns + 1)) / 2.0;
      paint(canvas, entries.get(i), x + left(i % columns, columns), y + middle);
    }
  }

  private static void paint(Graphics2D canvas, Entry entry, double x, double y) {
    Series series = entry.series;
    canvas.setColor(Marks.colour(series));
    if (List.of(Style.REGION, Style.SPANS, Style.CELLS, Style.BARS).contains(series.style())) {
      canvas.fill(new Rectangle2D.Double(x, y - 6, SAMPLE, 12));
    }
    Marks.line(canvas, series.style(), new Line2D.Double(x, y, x + SAMPLE, y));
    Marks.point(canvas, series, x + SAMPLE / 2.0, y);
    Lettering.write(canvas, entry.name, x + SAMPLE + GAP, y, 0);
  }
}
