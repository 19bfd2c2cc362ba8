package io.cavity.kernel;

import io.cavity.kernel.matrix.Panel;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** The panels of all terms, combined by the formula, with variances and bias. */
final class FormulaPanel implements AutoCloseable {
  private final Covariance covariance;
  private final List<Panel> panels;
  private final int top;
  private final double[][] values;
  private final double[] scratch;

  FormulaPanel(Covariance covariance, List<Panel> panels, int top, int rows) {
    this.covariance = covariance;
    this.panels = panels;
    this.top = top;
    this.values = new double[panels.size()][rows];
    this.scratch = new double[rows];
  }

  /** Gives one column of K, with a constant added. */
  void column(int column, double constant, double[] into) {
    for (int t = 0; t < panels.size(); t++) {
      panels.get(t).values(column, values[t]);
    }
    Arrays.fill(into, top, into.length, covariance.bias() + constant);
    for (int[] product : covariance.formula().products()) {
      addProduct(product, -1, into);
    }
  }

  /** Adds a product of terms s·k, leaving out the k of one term. */
  private void addProduct(int[] product, int without, double[] sum) {
    double variance = 1;
    for (int term : product) {
      variance *= covariance.terms().get(term).variance();
    }
    if (product.length == 1 && product[0] != without) {
      Vectors.add(sum, variance, values[product[0]], top, sum.length);
      return;
    }
    Arrays.fill(scratch, top, sum.length, variance);
    for (int term : product) {
      if (term != without) {
        Vectors.multiply(scratch, values[term], top, scratch);
      }
    }
    Vectors.add(sum, 1, scratch, top, sum.length);
  }

  /**
   * Σ W_ij ∂K_ij over the panel's columns, for the lower triangle of W with half its diagonal. In
   * order: each term's own parameters and variance, the bias, and the overall factor.
   */
  double[] slopes(int from, int to, Slopes.Weights matrix) {
    int rows = scratch.length;
    double[] weights = new double[rows];
    double[] work = new double[rows];
    double[] variances = new double[panels.size()];
    double bias = 0;
    double overall = 0;
    for (int j = from; j < to; j++) {
      matrix.column(j, weights);
      Arrays.fill(weights, top, j, 0);
      weights[j] /= 2;
      column(j, 0, work);
      bias += Vectors.sum(weights, j, rows);
      overall += Vectors.dot(weights, work, j, rows);
      for (int t = 0; t < panels.size(); t++) {
        variances[t] += weigh(t, weights, work);
        panels.get(t).addSlopes(j, values[t], work);
      }
    }
    DoubleStream.Builder slopes = DoubleStream.builder();
    for (int t = 0; t < panels.size(); t++) {
      Arrays.stream(panels.get(t).slopes()).forEach(slopes);
      if (!covariance.terms().get(t).function().hasOwnVariance()) {
        slopes.add(variances[t]);
      }
    }
    return slopes.add(bias * covariance.bias()).add(overall).build().toArray();
  }

  /** Gives weight × ∂K/∂k for one term, and returns the slope in its ln s. */
  private double weigh(int term, double[] weights, double[] into) {
    Arrays.fill(into, top, into.length, 0);
    for (int[] product : covariance.formula().products()) {
      if (Arrays.binarySearch(product, term) >= 0) {
        addProduct(product, term, into);
      }
    }
    Vectors.multiply(into, weights, top, into);
    return Vectors.dot(into, values[term], top, into.length);
  }

  @Override
  public void close() {
    panels.forEach(Panel::close);
  }
}
