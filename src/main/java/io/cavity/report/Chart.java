package io.cavity.report;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.List;

/** What a chart shows, apart from how it is drawn. */
public final class Chart {
  /** How a series is marked. Lines and points differ in shape as well as in colour. */
  public enum Style {
    LINE,
    LINE_WITH_POINTS,
    DASHED_WITH_POINTS,
    POINTS,
    /** A grey line to read the others against. */
    GUIDE,
    /** Touching cells of a map, under everything else. */
    CELLS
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
    COUNT
  }

  /** The cells of a map along each axis. */
  public static final int CELLS = 90;

  /** A labelled axis. */
  public record Axis(String label, Scale scale) {}

  /**
   * Some points.
   *
   * @param shade which colour and marker of the palette; for cells, a colour as 0xRRGGBB
   */
  record Series(String name, Style style, int shade, double[] x, double[] y) {}

  final String title;
  final Axis x;
  final Axis y;
  final List<Series> series = new ArrayList<>();
  final List<String> categories = new ArrayList<>();

  public Chart(String title, Axis x, Axis y) {
    this.title = title;
    this.x = x;
    this.y = y;
  }

  /** One bar for each name. */
  public static Chart bars(
      String title, String what, List<String> names, String measure, double[] heights) {
    Chart chart = new Chart(title, new Axis(what, Scale.COUNT), new Axis(measure, Scale.LINEAR));
    chart.categories.addAll(names);
    return chart.add(measure, Style.POINTS, 0, heights, heights);
  }

  /** Adds a series, unless it has no points. */
  public Chart add(String name, Style style, int shade, double[] xs, double[] ys) {
    if (xs.length > 0) {
      series.add(new Series(name, style, shade, xs, ys));
    }
    return this;
  }

  public Chart diagonal(String name) {
    return add(name, Style.GUIDE, 0, new double[] {0, 1}, new double[] {0, 1});
  }

  String description() {
    return title + ": " + y.label + " against " + x.label;
  }

  byte[] png() {
    try {
      return Painter.png(this);
    } catch (LinkageError | InternalError e) {
      throw new InputException(
          "Charts cannot be drawn here ("
              + e
              + ").\nThey need XChart, and a JDK with fonts: on Debian, install openjdk-17-jdk and fontconfig.",
          e);
    }
  }
}
