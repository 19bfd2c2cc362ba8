package io.cavity.report;

import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.CategoryChart;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.AxesChartStyler;
import org.knowm.xchart.style.Styler;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** Draws a {@link Chart} with XChart, at twice its size on the page so that it stays sharp. */
final class Painter {
  private static final int WIDTH = 560;
  private static final int HEIGHT = 420;
  private static final int ZOOM = 2;
  private static final int LONGEST_NAME = 32;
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
        new BufferedImage(ZOOM * WIDTH, ZOOM * HEIGHT, BufferedImage.TYPE_INT_RGB);
    Graphics2D canvas = image.createGraphics();
    canvas.scale(ZOOM, ZOOM);
    var drawn = chart.categories.isEmpty() ? plot(chart) : bars(chart);
    drawn.setTitle(chart.title);
    drawn.setXAxisTitle(shortened(chart.x.label(), 60));
    drawn.setYAxisTitle(shortened(chart.y.label(), 45));
    drawn.paint(canvas, WIDTH, HEIGHT);
    canvas.dispose();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
      ImageIO.write(image, "png", out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static CategoryChart bars(Chart chart) {
    CategoryChart bars = new CategoryChart(WIDTH, HEIGHT);
    style(bars.getStyler());
    bars.getStyler().setLegendVisible(false);
    bars.getStyler()
        .setXAxisLabelRotation(45)
        .setPlotGridVerticalLinesVisible(false)
        .setYAxisMin(0.0);
    List<String> names =
        chart.categories.stream().map(name -> shortened(name, LONGEST_NAME)).toList();
    Chart.Series only = chart.series.get(0);
    bars.addSeries(only.name(), names, Arrays.stream(only.y()).boxed().toList())
        .setFillColor(new Color(Palette.colour(0)));
    return bars;
  }

  private static XYChart plot(Chart chart) {
    XYChart plot = new XYChart(WIDTH, HEIGHT);
    AxesChartStyler styler = plot.getStyler();
    style(styler);
    styler.setxAxisTickLabelsFormattingFunction(value -> tick(chart.x.scale(), value));
    styler.setyAxisTickLabelsFormattingFunction(value -> tick(chart.y.scale(), value));
    if (chart.x.scale() == Scale.UNIT) {
      styler.setXAxisMin(0.0).setXAxisMax(1.0);
    }
    if (chart.y.scale() == Scale.UNIT) {
      styler.setYAxisMin(0.0).setYAxisMax(1.0);
    }
    for (Chart.Series series : chart.series) {
      String name = shortened(series.name(), LONGEST_NAME);
      while (name.isEmpty() || plot.getSeriesMap().containsKey(name)) { // XChart wants unique names
        name += " ";
      }
      mark(
          plot.addSeries(
              name, positions(chart.x.scale(), series.x()), positions(chart.y.scale(), series.y())),
          series);
    }
    return plot;
  }

  /** XChart rules a logarithmic axis linearly once it has our labels, so it is given logarithms. */
  private static double[] positions(Scale scale, double[] values) {
    return switch (scale) {
      case DECADES -> Arrays.stream(values).map(Math::log10).toArray();
      case DOUBLINGS -> Arrays.stream(values).map(value -> Math.log(value) / Math.log(2)).toArray();
      default -> values;
    };
  }

  /** XChart spreads the ticks until no two labels are alike, so blank ones thin them out. */
  private static String tick(Scale scale, double position) {
    double whole = Math.rint(position);
    boolean onWhole = Math.abs(position - whole) < 1e-12;
    return switch (scale) {
      case LINEAR, UNIT -> Figures.brief(onWhole ? whole : position, 8);
      case COUNT -> onWhole ? Figures.brief(whole) : " ";
      case DECADES -> Figures.brief(Math.pow(10, position), 2);
      case DOUBLINGS -> onWhole ? Figures.brief(Math.pow(2, whole)) : " ";
    };
  }

  private static void mark(XYSeries drawn, Chart.Series series) {
    Style style = series.style();
    Color colour =
        style == Style.GUIDE
            ? Color.GRAY
            : new Color(style == Style.CELLS ? series.shade() : Palette.colour(series.shade()));
    drawn.setMarkerColor(colour).setLineColor(colour);
    drawn.setLineStyle(
        switch (style) {
          case POINTS, CELLS -> SeriesLines.NONE;
          case GUIDE, DASHED_WITH_POINTS ->
              new BasicStroke(
                  1.5f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0);
          case LINE, LINE_WITH_POINTS ->
              new BasicStroke(2, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND);
        });
    drawn.setMarker(
        switch (style) {
          case LINE, GUIDE -> SeriesMarkers.NONE;
          case CELLS -> new Cell();
          case POINTS, LINE_WITH_POINTS -> MARKERS.get(series.shade() % MARKERS.size());
          case DASHED_WITH_POINTS -> SeriesMarkers.CROSS;
        });
  }

  private static void style(AxesChartStyler styler) {
    Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    styler.setLocale(Locale.ROOT).setMarkerSize(6);
    styler
        .setAxisTitleFont(font)
        .setAxisTickLabelsFont(font.deriveFont(11f))
        .setPlotGridLinesColor(new Color(0xE4E4E4));
    styler.setChartBackgroundColor(Color.WHITE).setChartTitleFont(font.deriveFont(Font.BOLD, 14));
    styler
        .setLegendFont(font.deriveFont(11f))
        .setLegendBorderColor(Color.WHITE)
        .setLegendPosition(Styler.LegendPosition.OutsideE);
  }

  /** Long names often differ only at the end, so the middle goes. */
  private static String shortened(String name, int most) {
    return TextTable.printable(
        name.length() > most
            ? name.substring(0, most / 2) + "…" + name.substring(name.length() - most / 2 + 1)
            : name);
  }

  /** A little larger than a cell of the map, so that no gaps show. */
  private static final class Cell extends Marker {
    @Override
    public void paint(Graphics2D canvas, double x, double y, int markerSize) {
      double side = 1.05 * HEIGHT / Chart.CELLS;
      canvas.fill(new Rectangle2D.Double(x - side / 2, y - side / 2, 1.2 * side, side));
    }
  }
}
