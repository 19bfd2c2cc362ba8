package io.cavity.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a chart shows, apart from how it is drawn. */
public final class Chart {
  /** How a series is marked. Lines and points differ in shape as well as in colour. */
  public enum Style {
    LINE,
    LINE_WITH_POINTS,
    DASHED_WITH_POINTS,
    POINTS,
    /** Small and faint, for points that crowd. */
    DOTS,
    /** A pale upright line from each low to each high, and no point. */
    SPANS,
    /** A grey line to read the others against. */
    GUIDE,
    /** Touching cells of a map, under everything else. */
    CELLS,
    /** A coloured dashed line with no points. */
    DASHED,
    /** A pale polygon through the points. */
    REGION,
    /** A large cross over each point. */
    CROSSES,
    /** A bar from 0 to each point of named rows. Those below 0 take the next colour. */
    BARS
  }

  /** How an axis is ruled. */
  public enum Scale {
    LINEAR,
    /** From 0 to 1. */
    UNIT,
    /** Logarithmic, ruled at powers of ten. */
    DECADES,
    /** Logarithmic, ruled at powers of two. */
    DOUBLINGS,
    /** Whole numbers. */
    COUNT;

    boolean isLogarithmic() {
      return this == DECADES || this == DOUBLINGS;
    }

    /** NaN for a value that it cannot show. */
    double position(double value) {
      double position = isLogarithmic() ? Math.log10(value) : value;
      return Double.isFinite(position) ? position : Double.NaN;
    }
  }

  /** The cells of a map along each axis. */
  public static final int CELLS = 90;

  /** A labelled axis. */
  public record Axis(String label, Scale scale) {
    public static Axis linear(String label) {
      return new Axis(label, Scale.LINEAR);
    }

    public static Axis decadesIf(boolean wide, String label) {
      return new Axis(label, wide ? Scale.DECADES : Scale.LINEAR);
    }
  }

  /**
   * Some points.
   *
   * @param shade which colour and marker of the palette; for cells, a colour as 0xRRGGBB
   * @param low where each point's bar starts
   * @param high and where it ends
   */
  record Series(
      String name, Style style, int shade, double[] x, double[] y, double[] low, double[] high) {
    /** All that the y axis must hold. */
    DoubleStream heights() {
      double[] foot = style == Style.BARS ? new double[] {0} : y;
      return Stream.of(y, low, high, foot).flatMapToDouble(Arrays::stream);
    }
  }

  /** A few characters beside a point. */
  record Tag(double x, double y, String text) {}

  final String title;
  final Axis x;
  final Axis y;
  final List<Series> series = new ArrayList<>();

  final List<Tag> tags = new ArrayList<>();
  final List<String> places = new ArrayList<>();
  final List<Double> heights = new ArrayList<>();

  Optional<Tiles> tiles = Optional.empty();

  /** Of a sheet: its charts, row by row, and how many stand in a row. */
  List<Chart> panels = List.of();

  int across = 1;

  public Chart(String title, Axis x, Axis y) {
    this.title = title;
    this.x = x;
    this.y = y;
  }

  /** A shaded tile for each value. */
  public static Chart map(String title, String across, String up, Tiles tiles) {
    Chart chart = new Chart(title, Axis.linear(across), Axis.linear(up));
    chart.tiles = Optional.of(tiles);
    return chart;
  }

  /** Charts of one size in one picture, so many in a row. */
  public static Chart sheet(int across, List<Chart> panels) {
    Chart sheet =
        new Chart(
            panels.stream().map(panel -> panel.title).collect(Collectors.joining("; ")),
            panels.get(0).x,
            panels.get(0).y);
    sheet.panels = List.copyOf(panels);
    sheet.across = Math.min(across, panels.size());
    return sheet;
  }

  /** One row for each name, with its bar. */
  public static Chart bars(
      String title, String what, List<String> names, String measure, double[] heights) {
    double[] places = IntStream.range(0, heights.length).asDoubleStream().toArray();
    return new Chart(title, Axis.linear(what), Axis.linear(measure))
        .naming(names)
        .add(measure, Style.BARS, 0, places, heights);
  }

  /**
   * Adds a series, which the legend lists if it has a name. A line breaks at points that the axes
   * cannot show.
   */
  public Chart add(String name, Style style, int shade, double[] xs, double[] ys) {
    return add(name, style, shade, xs, ys, ys, ys);
  }

  /** One figure of each row, as a coordinate of a series. */
  public static <T> double[] column(Collection<T> rows, ToDoubleFunction<T> figure) {
    return rows.stream().mapToDouble(figure).toArray();
  }

  /** Where a quantity stands on an axis. A date, in days since 1970, goes by years. */
  public static double place(double quantity, boolean isDate) {
    return isDate ? 1970 + quantity / 365.2425 : quantity;
  }

  /** Adds a series with a bar from low to high through each point, where those differ. */
  public Chart add(
      String name,
      Style style,
      int shade,
      double[] xs,
      double[] ys,
      double[] lows,
      double[] highs) {
    if (ys.length != xs.length || lows.length != xs.length || highs.length != xs.length) {
      throw new IllegalArgumentException("The arrays of the series " + name + " differ in length.");
    }
    series.add(new Series(name, style, shade, xs, ys, lows, highs));
    return this;
  }

  /** The same with bars of ± errors. An error that is not positive and finite has no bar. */
  public Chart add(String name, Style style, int shade, double[] xs, double[] ys, double[] errors) {
    double[] lows = ys.clone();
    double[] highs = ys.clone();
    Arrays.setAll(lows, i -> ys[i] - errors[i]);
    Arrays.setAll(highs, i -> ys[i] + errors[i]);
    return add(name, style, shade, xs, ys, lows, highs);
  }

  /** Adds a pale band between two lines. */
  public Chart band(String name, int shade, double[] xs, double[] lows, double[] highs) {
    return add(name, Style.REGION, shade, around(xs, xs), around(lows, highs));
  }

  private static double[] around(double[] forth, double[] back) {
    DoubleStream reversed =
        IntStream.range(0, back.length).mapToDouble(i -> back[back.length - 1 - i]);
    return DoubleStream.concat(Arrays.stream(forth), reversed).toArray();
  }

  /** Makes the y axis hold these heights too. */
  public Chart reaching(double... more) {
    Arrays.stream(more).forEach(heights::add);
    return this;
  }

  /** Names the places 0, 1, 2 and so on of x. They become rows, from the top, and y runs across. */
  public Chart naming(List<String> names) {
    places.addAll(names);
    return this;
  }

  /** Writes a few characters beside a point. */
  public Chart tag(double across, double up, String text) {
    tags.add(new Tag(across, up, text));
    return this;
  }

  /** Adds a straight grey line. */
  public Chart guide(String name, double fromX, double fromY, double toX, double toY) {
    return add(name, Style.GUIDE, 0, new double[] {fromX, toX}, new double[] {fromY, toY});
  }

  boolean hasRows() {
    return !places.isEmpty();
  }

  String description() {
    return panels.isEmpty() ? title + ": " + y.label + " against " + x.label : title;
  }

  /** The series that have a point which the axes can show. */
  List<Series> shown() {
    return series.stream().filter(this::isShown).toList();
  }

  private boolean isShown(Series one) {
    return IntStream.range(0, one.x.length)
        .anyMatch(i -> !Double.isNaN(x.scale.position(one.x[i]) + y.scale.position(one.y[i])));
  }
}
