package io.cavity.kernel;

import io.cavity.kernel.matrix.PairPanel;
import io.cavity.kernel.matrix.Panel;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameterised;

/**
 * Internal: one term of a covariance, with parameters of its own. It sees each row through a
 * transform, and compares the results. The formula adds only the term's variance.
 *
 * <p>Any other {@link Kernel} is one whose parameters are length scales: see {@link ScaledKernel}.
 */
public interface CovarianceFunction extends Kernel, Parameterised<CovarianceFunction> {
  static CovarianceFunction of(Kernel kernel) {
    return kernel instanceof CovarianceFunction function
        ? function
        : new ScaledKernel(kernel, new double[] {1}, Columns.NONE);
  }

  /**
   * The point u that stands for an encoded row, in {@link #value} and {@link #addSlopes}. The row
   * must stay as it is.
   */
  default double[] transform(double[] row) {
    return row;
  }

  /** Whether moving all rows alike changes nothing. They are then centred first, to round less. */
  default boolean isStationary() {
    return false;
  }

  /**
   * Adds weight × ∂k(u, v)/∂x for the coordinate x of each of its values, in the order declared.
   */
  void addSlopes(double[] u, double[] v, double weight, double[] slopes);

  /** A block of the matrix, with its gradient. By default it is made a pair at a time. */
  default Panel panel(Panel.Span span) {
    return new PairPanel(this, span);
  }
}
