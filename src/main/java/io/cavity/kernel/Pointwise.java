package io.cavity.kernel;

import java.util.Arrays;

/**
 * Internal: a covariance, one pair of rows at a time. Unlike a {@link Gram}'s, its rounding does
 * not depend on which other rows there are.
 */
public record Pointwise(Covariance covariance) {
  /** A row divided by the length scales of each term. */
  public record Point(double[][] byTerm) {}

  public Point point(double[] row) {
    double[][] byTerm = new double[covariance.terms().size()][row.length];
    for (int t = 0; t < byTerm.length; t++) {
      Covariance.Term term = covariance.terms().get(t);
      Arrays.setAll(byTerm[t], c -> row[c] / term.lengthScale(c));
    }
    return new Point(byTerm);
  }

  /** K(x, x′). */
  public double between(Point x, Point other) {
    double sum = covariance.bias();
    for (int[] product : covariance.formula().products()) {
      double value = 1;
      for (int t : product) {
        Kernel kernel = covariance.formula().kernels().get(t);
        value *= covariance.terms().get(t).variance() * kernel.value(x.byTerm[t], other.byTerm[t]);
      }
      sum += value;
    }
    return sum;
  }
}
