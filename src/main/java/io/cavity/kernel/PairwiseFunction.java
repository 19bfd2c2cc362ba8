package io.cavity.kernel;

import io.cavity.kernel.matrix.PairPanel;
import io.cavity.kernel.matrix.Panel;

/** Internal: a covariance function whose matrices are made a pair of points at a time. */
public interface PairwiseFunction extends CovarianceFunction {
  /**
   * Adds weight × ∂k(u, v)/∂x for the coordinate x of each of its values, in the order declared.
   */
  void addSlopes(double[] u, double[] v, double weight, double[] slopes);

  @Override
  default Panel panel(Panel.Span span) {
    return new PairPanel(this, span);
  }
}
