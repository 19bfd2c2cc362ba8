package io.cavity.report;

import static io.cavity.report.Lettering.LINE;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.util.List;

/** Lays a {@link Chart} out from the top: its title, its plot, the name of its axis, its legend. */
final class Painter {
  /** Narrow enough for the letters to be read on a phone. */
  private static final int WIDTH = 440;

  private static final int PLOT_HEIGHT = 280;
  private static final int TITLE_HEIGHT = 2 * LINE + 4;
  private static final int MARGIN = 6;

  private final Chart chart;
  private final Legend legend;
  private final List<String> below;
  private final List<String> beside;
  private final Rectangle room;

  private Painter(Chart chart) {
    this.chart = chart;
    legend = new Legend(chart.shown(), WIDTH);
    below =
        Lettering.lines(
            Lettering.SMALL, (chart.hasRows() ? chart.y : chart.x).label(), WIDTH - 2 * MARGIN);
    beside =
        chart.hasRows()
            ? List.of()
            : Lettering.lines(Lettering.SMALL, chart.y.label(), PLOT_HEIGHT);
    int left = MARGIN + LINE * beside.size();
    room =
        new Rectangle(
            left,
            TITLE_HEIGHT,
            WIDTH - left,
            chart.hasRows() ? Plot.heightOfRows(chart) : PLOT_HEIGHT);
  }

  /** It grows downwards with the rows and the legend. */
  static Dimension size(Chart chart) {
    if (chart.panels.isEmpty()) {
      Painter painter = new Painter(chart);
      return new Dimension(WIDTH, painter.legendTop() + painter.legend.height() + MARGIN);
    }
    int down = (chart.panels.size() + chart.across - 1) / chart.across;
    Dimension cell = largest(chart.panels);
    return new Dimension(chart.across * cell.width, down * cell.height);
  }

  /** A panel may itself be a sheet. */
  private static Dimension largest(List<Chart> panels) {
    return panels.stream()
        .map(Painter::size)
        .reduce(
            new Dimension(),
            (a, b) -> new Dimension(Math.max(a.width, b.width), Math.max(a.height, b.height)));
  }

  static void paint(Chart chart, Graphics2D canvas) {
    canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    canvas.setColor(Color.WHITE);
    canvas.fill(new Rectangle(size(chart)));
    if (chart.panels.isEmpty()) {
      new Painter(chart).paint(canvas);
    }
    Dimension cell = largest(chart.panels);
    for (int i = 0; i < chart.panels.size(); i++) {
      Graphics2D own = (Graphics2D) canvas.create();
      own.translate(i % chart.across * cell.width, i / chart.across * cell.height);
      paint(chart.panels.get(i), own);
      own.dispose();
    }
  }

  private void paint(Graphics2D canvas) {
    canvas.setFont(Lettering.TITLE);
    List<String> title = Lettering.lines(Lettering.TITLE, chart.title, WIDTH - 2 * MARGIN);
    Lettering.write(canvas, title, WIDTH / 2.0, TITLE_HEIGHT - LINE * title.size() / 2.0, 0.5);
    canvas.setFont(Lettering.SMALL);
    canvas.rotate(-Math.PI / 2);
    Lettering.write(canvas, beside, -room.getCenterY(), room.x / 2.0, 0.5);
    canvas.rotate(Math.PI / 2);
    double middle = room.getCenterX();
    if (chart.tiles.isPresent()) {
      chart.tiles.get().paint(canvas, room);
    } else {
      middle = Plot.paint(canvas, chart, room).getCenterX();
    }
    middle = Math.min(middle, WIDTH - MARGIN - Lettering.widest(below) / 2);
    Lettering.write(canvas, below, middle, room.getMaxY() + LINE * below.size() / 2.0, 0.5);
    legend.paint(canvas, legendTop());
  }

  private int legendTop() {
    return room.y + room.height + LINE * below.size() + MARGIN;
  }
}
