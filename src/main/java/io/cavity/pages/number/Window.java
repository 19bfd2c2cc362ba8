package io.cavity.pages.number;

import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The range of a label that a chart shows, so that neither a wild value nor a long tail squeezes
 * the other rows into a corner.
 *
 * @param isWide whether it is logarithmic
 */
record Window(double low, double high, boolean isWide) {
  /** The name of the values that are drawn at its edge. */
  static final String BEYOND = "beyond the chart";

  private static final int MOST_POINTS = 1000;

  /** Of the ends of the middle nine tenths, for a logarithmic axis. */
  private static final double WIDE = 100;

  /** It holds nearly all that was predicted, and the labels that are not far from those. */
  static Window around(double[] predicted, double[] labels) {
    double[] all = Arrays.stream(Vectors.join(predicted, labels)).sorted().toArray();
    double[] positive = Arrays.stream(all).filter(y -> y > 0).toArray();
    boolean isWide =
        positive.length > 0.9 * all.length
            && Arrays.stream(labels).allMatch(y -> y > 0)
            && at(positive, 0.95) > WIDE * at(positive, 0.05);
    double[] places = isWide ? Arrays.stream(positive).map(Math::log).toArray() : all;
    double from = at(places, 0.02);
    double to = at(places, 0.98);
    double reach = to > from ? 2 * (to - from) : Double.POSITIVE_INFINITY;
    int[] near =
        IntStream.range(0, places.length)
            .filter(i -> places[i] >= from - reach && places[i] <= to + reach)
            .toArray();
    double[] values = isWide ? positive : all;
    return new Window(values[near[0]], values[near[near.length - 1]], isWide);
  }

  private static double at(double[] sorted, double level) {
    return sorted[(int) Math.round(level * (sorted.length - 1))];
  }

  double clamp(double value) {
    return Vectors.clamp(value, low, high);
  }

  boolean holds(double value) {
    return low <= value && value <= high;
  }

  Chart.Axis axis(String name) {
    return Chart.Axis.decadesIf(isWide, name);
  }

  /** Which of so many rows are drawn: all, or a random choice that is always the same. */
  static IntStream thinned(int rows) {
    return rows <= MOST_POINTS
        ? IntStream.range(0, rows)
        : new Random(0).ints(0, rows).distinct().limit(MOST_POINTS);
  }

  /** A sentence on that, after a space; or nothing. */
  static String share(int rows) {
    return rows <= MOST_POINTS
        ? ""
        : " A random %s of the %s rows are drawn.".formatted(MOST_POINTS, rows);
  }
}
