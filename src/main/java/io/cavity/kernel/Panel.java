package io.cavity.kernel;

import io.cavity.linalg.Algebra;

/**
 * One kernel's values between all rows from {@code top} down and a run of other rows, the columns.
 * Arrays are indexed by row, and their part above {@code top} is left alone.
 */
interface Panel extends AutoCloseable {
  /** Which rows meet which. */
  record Span(ScaledRows rows, int top, ScaledRows columns, int from, int to) {}

  static Panel of(Algebra algebra, Kernel kernel, Span span, int lengthScales) {
    if (kernel instanceof RadialKernel radial) {
      return new RadialPanel(algebra, radial, span, lengthScales);
    }
    if (kernel instanceof DotProductKernel dot) {
      return new DotProductPanel(algebra, dot, span, lengthScales);
    }
    return new TwoPointPanel(kernel, span, lengthScales);
  }

  /** Gives k for one column. */
  void values(int column, double[] into);

  /** Adds Σ_i weights_i ∂k_i/∂(ln ℓ) for the column whose values were the last to be given. */
  void addSlopes(int column, double[] values, double[] weights);

  /** The sum for each length scale, once every column has been added. */
  double[] slopes();

  @Override
  void close();
}
