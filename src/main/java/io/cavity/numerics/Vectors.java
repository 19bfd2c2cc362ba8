package io.cavity.numerics;

import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** Arithmetic on plain arrays. */
public final class Vectors {
  private Vectors() {}

  public static double[] of(int length, IntToDoubleFunction element) {
    double[] vector = new double[length];
    for (int i = 0; i < length; i++) {
      vector[i] = element.applyAsDouble(i);
    }
    return vector;
  }

  /** The values at some positions. */
  public static double[] pick(double[] values, int[] positions) {
    return of(positions.length, i -> values[positions[i]]);
  }

  public static double[][] rows(int count, IntFunction<double[]> row) {
    double[][] rows = new double[count][];
    Arrays.setAll(rows, row);
    return rows;
  }

  public static double sum(int length, IntToDoubleFunction term) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += term.applyAsDouble(i);
    }
    return sum;
  }

  /** Σ x_i over {@code from} ≤ i &lt; {@code to}, four sums at once. */
  public static double sum(double[] x, int from, int to) {
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int i = from;
    for (; i < to - 3; i += 4) {
      a += x[i];
      b += x[i + 1];
      c += x[i + 2];
      d += x[i + 3];
    }
    for (; i < to; i++) {
      a += x[i];
    }
    return (a + b) + (c + d);
  }

  public static double mean(double[] x) {
    return sum(x.length, i -> x[i]) / x.length;
  }

  public static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  /** Σ x_i y_i over {@code from} ≤ i &lt; {@code to}. */
  public static double dot(double[] x, double[] y, int from, int to) {
    // Four sums at once, because each addition must wait for the one before it.
    double a = 0;
    double b = 0;
    double c = 0;
    double d = 0;
    int i = from;
    for (; i < to - 3; i += 4) {
      a += x[i] * y[i];
      b += x[i + 1] * y[i + 1];
      c += x[i + 2] * y[i + 2];
      d += x[i + 3] * y[i + 3];
    }
    for (; i < to; i++) {
      a += x[i] * y[i];
    }
    return (a + b) + (c + d);
  }

  public static double squaredDistance(double[] x, double[] y) {
    return squaredDistance(x, y, x.length);
  }

  /** Over the first so many numbers. */
  public static double squaredDistance(double[] x, double[] y, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += (x[i] - y[i]) * (x[i] - y[i]);
    }
    return sum;
  }

  public static double sumOfSquares(double[] x, int from, int to) {
    return dot(x, x, from, to);
  }

  /** x ← x + t y, over {@code from} ≤ i &lt; {@code to}. */
  public static void add(double[] x, double t, double[] y, int from, int to) {
    for (int i = from; i < to; i++) {
      x[i] += t * y[i];
    }
  }

  /** Writes t x, from one position on. */
  public static void scale(double t, double[] x, int from, double[] into) {
    for (int i = from; i < into.length; i++) {
      into[i] = t * x[i];
    }
  }

  /** Writes each x_i y_i, from one position on. */
  public static void multiply(double[] x, double[] y, int from, double[] into) {
    for (int i = from; i < into.length; i++) {
      into[i] = x[i] * y[i];
    }
  }

  /** x + t y. */
  public static double[] plus(double[] x, double t, double[] y) {
    double[] sum = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      sum[i] = x[i] + t * y[i];
    }
    return sum;
  }

  public static double[] minus(double[] x, double[] y) {
    return plus(x, -1, y);
  }

  public static double[] times(double t, double[] x) {
    return plus(new double[x.length], t, x);
  }

  /** Each number over their sum. Zeros stay zeros. */
  public static double[] shares(double[] x) {
    double total = sum(x.length, i -> x[i]);
    return of(x.length, i -> total == 0 ? 0 : x[i] / total);
  }

  /** The largest |x_i|; NaN if there is one. */
  public static double maxAbs(double[] x) {
    double max = 0;
    for (double value : x) {
      max = Math.max(max, Math.abs(value));
    }
    return max;
  }

  /** The position of the first of the greatest. */
  public static int argMax(double[] x) {
    int best = 0;
    for (int i = 1; i < x.length; i++) {
      if (x[i] > x[best]) {
        best = i;
      }
    }
    return best;
  }

  /** The positions by rising value. Equal values keep their order, and NaN comes last. */
  public static int[] order(double[] x) {
    double[] sorted = x.clone();
    Arrays.sort(sorted);
    // Each position goes with its value's rank in one long, which sorts without boxing.
    long[] keys = new long[x.length];
    Arrays.setAll(keys, i -> (long) Arrays.binarySearch(sorted, x[i]) << Integer.SIZE | i);
    return Arrays.stream(keys).sorted().mapToInt(key -> (int) key).toArray();
  }

  public static double clamp(double value, double low, double high) {
    return Math.max(low, Math.min(high, value));
  }

  /** One after another. */
  public static double[] join(double[]... parts) {
    DoubleBuffer all =
        DoubleBuffer.allocate(Arrays.stream(parts).mapToInt(part -> part.length).sum());
    Arrays.stream(parts).forEach(all::put);
    return all.array();
  }

  /** The rows of each, one after another. */
  public static double[][] stack(List<double[][]> parts) {
    return parts.stream().flatMap(Arrays::stream).toArray(double[][]::new);
  }

  /** About their mean, and 0 of none. */
  public static double variance(double[] x) {
    double mean = mean(x);
    return sum(x.length, i -> (x[i] - mean) * (x[i] - mean)) / Math.max(1, x.length);
  }
}
