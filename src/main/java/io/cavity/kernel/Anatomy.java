package io.cavity.kernel;

import io.cavity.kernel.forest.Cuts;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * What the terms and the columns do in a posterior mean, h(x) = Σ_j a_j K(x, x_j). A term's part is
 * its own sum, and a column's is the slope of h in the logarithm of its weight, which in an
 * additive model is just that column's function. Each is measured by its deviation over the
 * training rows.
 *
 * @param forestShare of the terms' deviations; the rest is the smooth term's
 * @param byColumn the deviation of each column's part
 * @param profiles for each quantity that has bins
 * @param deviation that of the forest plus that of the smooth term
 * @param textDeviation that of the term for text
 */
public record Anatomy(
    double forestShare,
    double[] byColumn,
    List<Cuts.Profile> profiles,
    double deviation,
    double textDeviation) {
  /** The parts are found at as many rows as about so many operations allow, within bounds. */
  private static final double BUDGET = 3e7;

  private static final int LEAST_ROWS = 24;
  private static final int MOST_ROWS = 100;

  private static final RadialKernel SHAPE = new Matern52();

  /**
   * One term, which reads some numbers of a point.
   *
   * @param owners the column of each of them
   * @param isSmooth whether it is the smooth term, which squares its gaps, or the forest
   */
  record Term(int offset, int[] owners, boolean isSmooth, double variance) {
    /** Gives K between two points, and adds its slope in each column's weight. */
    private double between(double[] u, double[] v, double[] gaps, double[] byColumn) {
      double distance = 0;
      for (int k = 0; k < owners.length; k++) {
        double gap = u[offset + k] - v[offset + k];
        gaps[k] = isSmooth ? gap * gap : Math.abs(gap);
        distance += gaps[k];
      }
      double value = isSmooth ? SHAPE.value(distance) : Math.exp(-distance);
      double slope = variance * (isSmooth ? SHAPE.slope(distance, value) : -value);
      for (int k = 0; k < owners.length; k++) {
        byColumn[owners[k]] += slope * gaps[k];
      }
      return variance * value;
    }
  }

  /** A text's part is its own sum, beside that of its length. */
  Anatomy with(TextTerm term, double[][] rows, List<double[]> weights) {
    double[][][] parts =
        term.parts(spaced(rows, weights, Math.min(rows.length, MOST_ROWS)), rows, weights);
    List<String> texts = term.columns().texts();
    double[] all = byColumn.clone();
    double squares = 0;
    for (int t = 0; t < texts.size(); t++) {
      double variance = Stream.of(parts[t]).mapToDouble(Vectors::variance).sum();
      int column = term.columns().names().indexOf(texts.get(t));
      all[column] = Math.hypot(all[column], Math.sqrt(variance));
      squares += variance;
    }
    return new Anatomy(forestShare, all, profiles, deviation, Math.sqrt(squares));
  }

  /** Of the deviations of all terms. */
  public double textShare() {
    return textDeviation > 0 ? textDeviation / (textDeviation + deviation) : 0;
  }

  /** Evenly spaced by weight, the rows stand for every outcome, whatever their order. */
  private static double[][] spaced(double[][] points, List<double[]> weights, int count) {
    int[] order = Vectors.order(weights.get(0));
    return Vectors.rows(count, i -> points[order[(2 * i + 1) * points.length / (2 * count)]]);
  }

  /** The forest is the first term. */
  static Anatomy of(
      CovarianceFunction kernel,
      Cuts cuts,
      List<Term> terms,
      double[][] rows,
      List<double[]> weights) {
    double[][] points = Stream.of(rows).map(kernel::transform).toArray(double[][]::new);
    int columns = cuts.widths().length;
    double cost = (double) rows.length * (cuts.numbers() + columns * weights.size());
    int count = Math.min(rows.length, (int) Vectors.clamp(BUDGET / cost, LEAST_ROWS, MOST_ROWS));
    double[][] some = spaced(points, weights, count);
    double[][][] parts = new double[count][][];
    Arrays.setAll(parts, i -> partsAt(some[i], points, terms, weights, columns));
    double[] deviations = Vectors.of(columns + terms.size(), p -> deviation(parts, p));
    return new Anatomy(
        Vectors.shares(Arrays.copyOfRange(deviations, columns, deviations.length))[0],
        Arrays.copyOf(deviations, columns),
        cuts.profiles(),
        Vectors.sum(deviations, columns, deviations.length),
        0);
  }

  /** Of one part over the rows, with all fields together. */
  private static double deviation(double[][][] parts, int part) {
    IntFunction<double[]> field = f -> Vectors.of(parts.length, i -> parts[i][f][part]);
    return Math.sqrt(Vectors.sum(parts[0].length, f -> Vectors.variance(field.apply(f))));
  }

  /** For each field, the part of each column and then of each term. */
  private static double[][] partsAt(
      double[] point, double[][] points, List<Term> terms, List<double[]> weights, int columns) {
    double[] pair = new double[columns + terms.size()];
    double[] gaps = new double[point.length];
    double[][] parts = new double[weights.size()][pair.length];
    for (int j = 0; j < points.length; j++) {
      Arrays.fill(pair, 0);
      for (int t = 0; t < terms.size(); t++) {
        pair[columns + t] = terms.get(t).between(point, points[j], gaps, pair);
      }
      for (int f = 0; f < parts.length; f++) {
        Vectors.add(parts[f], weights.get(f)[j], pair, 0, pair.length);
      }
    }
    return parts;
  }
}
