package io.cavity.kernel;

import io.cavity.kernel.matrix.Panel;

/** A covariance function whose matrices are made a pair of points at a time. */
public interface PairwiseFunction extends CovarianceFunction {
  /**
   * Adds weight × ∂k(u, v)/∂x for the coordinate x of each of its values, in the order declared.
   */
  void addSlopes(double[] u, double[] v, double weight, double[] slopes);

  @Override
  default Panel panel(Panel.Span span) {
    double[] slopes = new double[span.parameters()];
    return new Panel() {
      @Override
      public void values(int column, double[] into) {
        for (int i = span.top(); i < into.length; i++) {
          into[i] = value(span.rows().get(i), span.columns().get(column));
        }
      }

      @Override
      public void addSlopes(int column, double[] values, double[] weights) {
        for (int i = column; i < weights.length; i++) {
          PairwiseFunction.this.addSlopes(
              span.rows().get(i), span.columns().get(column), weights[i], slopes);
        }
      }

      @Override
      public double[] slopes() {
        return slopes;
      }
    };
  }
}
