package io.cavity.kernel.matrix;

import io.cavity.linalg.Algebra;

/**
 * One kernel's values between all rows from {@code top} down and a run of other rows, the columns.
 * Arrays are indexed by row, and their part above {@code top} is left alone.
 */
public interface Panel extends AutoCloseable {
  /** Which points meet which, and how many values the function has slopes in. */
  record Span(
      Algebra algebra, Points rows, int top, Points columns, int from, int to, int parameters) {}

  /** Gives k for one column. */
  void values(int column, double[] into);

  /** Adds Σ_i weights_i ∂k_i/∂x for the column whose values were the last to be given. */
  void addSlopes(int column, double[] values, double[] weights);

  /** The sum for each coordinate x, once every column has been added. */
  double[] slopes();

  @Override
  default void close() {}
}
