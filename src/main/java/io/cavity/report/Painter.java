package io.cavity.report;

import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a {@link Chart} with XChart, at twice its size on the page so that it stays sharp. */
final class Painter {
  static final int WIDTH = 560;
  static final int HEIGHT = 420;
  static final int MARKER_SIZE = 6;
  static final Color GRID = new Color(0xE4E4E4);
  private static final int ZOOM = 2;

  private static final List<Marker> MARKERS =
      List.of(
          SeriesMarkers.CIRCLE,
          SeriesMarkers.TRIANGLE_UP,
          SeriesMarkers.SQUARE,
          SeriesMarkers.DIAMOND,
          SeriesMarkers.TRIANGLE_DOWN);

  private Painter() {}

  static byte[] png(Chart chart) {
    BufferedImage image =
        new BufferedImage(ZOOM * chart.width(), ZOOM * chart.height(), BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = image.createGraphics();
    canvas.scale(ZOOM, ZOOM);
    canvas.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    canvas.setRenderingHint(
        RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
    paint(chart, canvas);
    canvas.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static void paint(Chart chart, Graphics2D canvas) {
    canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
    canvas.setColor(Color.WHITE);
    canvas.fillRect(0, 0, chart.width(), chart.height());
    for (int i = 0; i < chart.panels.size(); i++) {
      Chart panel = chart.panels.get(i);
      Graphics2D own =
          (Graphics2D)
              canvas.create(
                  i % chart.across * panel.width(),
                  i / chart.across * panel.height(),
                  panel.width(),
                  panel.height());
      paint(panel, own);
      own.dispose();
    }
    if (chart.tiles.isPresent()) {
      Rectangle room = Captions.draw(canvas, chart, List.of());
      canvas.translate(room.x, room.y);
      chart.tiles.get().paint(canvas, room.width, room.height);
    } else if (chart.panels.isEmpty()) {
      paintSeries(chart, canvas);
    }
  }

  private static void paintSeries(Chart chart, Graphics2D canvas) {
    List<XYSeries> legend = new ArrayList<>();
    var drawn = chart.categories.isEmpty() ? plot(chart, legend) : bars(chart);
    Rectangle room = Captions.draw(canvas, chart, legend);
    canvas.translate(room.x, room.y);
    drawn.paint(canvas, room.width, room.height);
  }

  private static CategoryChart bars(Chart chart) {
    CategoryChart bars = new CategoryChart(WIDTH, HEIGHT);
    style(bars.getStyler());

    bars.getStyler()
        .setXAxisLabelRotation(45)
        .setPlotGridVerticalLinesVisible(false)
        .setYAxisMin(
            Math.min(
                0,
                Arrays.stream(chart.series.get(0).y()).filter(Double::isFinite).min().orElse(0)));
    List<String> names =
        chart.categories.stream()
            .map(name -> Captions.shortened(name, Captions.LONGEST_NAME))
            .toList();
    Chart.Series only = chart.series.get(0);
    bars.addSeries(
            only.name(),
            names,
            Arrays.stream(only.y()).map(y -> Double.isFinite(y) ? y : 0).boxed().toList())
        .setFillColor(new Color(Palette.colour(0)));
    return bars;
  }

  private static XYChart plot(Chart chart, List<XYSeries> legend) {
    XYChart plot = new XYChart(WIDTH, HEIGHT);
    AxesChartStyler styler = plot.getStyler();
    style(styler);
    styler.setxAxisTickLabelsFormattingFunction(value -> tick(chart.x.scale(), value));
    styler.setyAxisTickLabelsFormattingFunction(value -> tick(chart.y.scale(), value));
    List<Trace> traces =
        chart.series.stream().flatMap(series -> Trace.of(chart, series).stream()).toList();
    DoubleSummaryStatistics across = new DoubleSummaryStatistics();
    DoubleSummaryStatistics up = new DoubleSummaryStatistics();
    traces.forEach(trace -> trace.extend(across, up));
    if (traces.isEmpty()) {

      double[] unit = {0, 1};
      Layers.add(plot, unit, unit, SeriesMarkers.NONE);
      Arrays.stream(unit).forEach(across.andThen(up));
    }
    if (!chart.places.isEmpty()) {
      Places.name(plot, chart.places);
    }
    if (chart.x.scale() == Scale.UNIT) {
      styler.setXAxisMin(0.0).setXAxisMax(1.0);
    }
    if (chart.y.scale() == Scale.UNIT) {
      styler.setYAxisMin(Math.min(0, up.getMin())).setYAxisMax(Math.max(1, up.getMax()));
    }
    if (chart.x.scale()
        == Scale.LINEAR) { // XChart would rule evenly spaced points at their own values
      double offGrid = across.getMin() + (across.getMax() - across.getMin()) / Math.PI;
      Layers.add(plot, new double[] {offGrid}, new double[] {up.getMin()}, SeriesMarkers.NONE);
    }
    if (chart.x.scale() == Scale.DECADES) {
      Decades.ruleX(plot, across, up.getMin());
    }
    if (chart.y.scale() == Scale.DECADES) {
      Decades.ruleY(plot, up, across.getMin());
    }
    traces.forEach(trace -> ErrorBars.add(plot, trace, colour(trace.series())));
    for (Trace trace : traces) {
      XYSeries drawn = Layers.add(plot, trace.x(), trace.y(), SeriesMarkers.NONE);
      mark(drawn, trace.series());
      if (drawn.getLineStyle().equals(Dashes.stroke(0))) {
        drawn.setLineStyle(SeriesLines.NONE);
        Dashes.add(plot, trace, colour(trace.series()));
      }
      XYSeries key =
          Layers.add(new XYChart(WIDTH, HEIGHT), trace.x(), trace.y(), SeriesMarkers.NONE);
      key.setLabel(trace.series().name());
      mark(key, trace.series());
      legend.add(key);
    }
    chart.tags.forEach(
        tag -> Layers.add(plot, tag.x(), tag.y(), (canvas, x, y) -> write(canvas, tag, x, y)));
    return plot;
  }

  /** To the right of its point, or to the left where the plot ends. */
  private static void write(Graphics2D canvas, Chart.Tag tag, double x, double y) {
    canvas.setFont(Captions.SMALL);
    canvas.setColor(Color.DARK_GRAY);
    int width = canvas.getFontMetrics().stringWidth(tag.text());
    boolean fits = x + MARKER_SIZE + width < canvas.getClip().getBounds2D().getMaxX();
    canvas.drawString(
        tag.text(),
        (float) (fits ? x + MARKER_SIZE : x - MARKER_SIZE - width),
        (float) y + (fits ? 10 : -2));
  }

  /** XChart spreads the ticks until no two labels are alike, so blank ones thin them out. */
  private static String tick(Scale scale, double position) {
    double whole = Math.rint(position);
    boolean onWhole = Math.abs(position - whole) < 1e-12;
    return switch (scale) {
      case LINEAR, UNIT -> Figures.brief(onWhole ? whole : position, 8);
      case COUNT -> onWhole ? Figures.brief(whole) : " ";
      case DECADES -> Figures.fixed(position, 1); // never seen: Decades rules these axes
      case DOUBLINGS -> onWhole ? Figures.brief(Math.pow(2, whole)) : " ";
    };
  }

  private static Color colour(Chart.Series series) {
    return switch (series.style()) {
      case GUIDE -> Color.GRAY;
      case CELLS -> new Color(series.shade());
      default -> new Color(Palette.colour(series.shade()));
    };
  }

  private static void mark(XYSeries drawn, Chart.Series series) {
    Style style = series.style();
    Color colour = colour(series);
    drawn.setMarkerColor(colour).setLineColor(colour);
    if (style == Style.REGION) {
      drawn.setXYSeriesRenderStyle(XYSeries.XYSeriesRenderStyle.PolygonArea);
      drawn.setFillColor(new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), 40));
    }
    drawn.setLineStyle(
        switch (style) {
          case POINTS, CELLS, REGION, CROSSES -> SeriesLines.NONE;
          case GUIDE, DASHED, DASHED_WITH_POINTS -> Dashes.stroke(0);
          case LINE, LINE_WITH_POINTS ->
              new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
        });
    drawn.setMarker(
        switch (style) {
          case LINE, DASHED, GUIDE, REGION -> SeriesMarkers.NONE;
          case CELLS -> Layers.marker(Painter::cell);
          case CROSSES -> Layers.marker(Painter::cross);
          case POINTS, LINE_WITH_POINTS -> MARKERS.get(series.shade() % MARKERS.size());
          case DASHED_WITH_POINTS -> SeriesMarkers.CROSS;
        });
  }

  private static void style(AxesChartStyler styler) {
    styler.setLocale(Locale.ROOT).setMarkerSize(MARKER_SIZE);
    styler.setAxisTickLabelsFont(Captions.SMALL).setPlotGridLinesColor(GRID);
    styler.setChartBackgroundColor(Color.WHITE).setLegendVisible(false);
  }

  private static void cross(Graphics2D canvas, double x, double y) {
    canvas.setStroke(new BasicStroke(1.5f));
    canvas.draw(
        new Line2D.Double(x - MARKER_SIZE, y - MARKER_SIZE, x + MARKER_SIZE, y + MARKER_SIZE));
    canvas.draw(
        new Line2D.Double(x - MARKER_SIZE, y + MARKER_SIZE, x + MARKER_SIZE, y - MARKER_SIZE));
  }

  /** A little larger than a cell of the map, so that no gaps show. */
  private static void cell(Graphics2D canvas, double x, double y) {
    double side = 1.05 * HEIGHT / Chart.CELLS;
    canvas.fill(new Rectangle2D.Double(x - side / 2, y - side / 2, 1.2 * side, side));
  }
}
