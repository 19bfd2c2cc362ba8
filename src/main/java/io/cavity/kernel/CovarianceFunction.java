package io.cavity.kernel;

import io.cavity.kernel.matrix.Panel;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Parameterised;

/**
 * One term of a covariance, with parameters of its own. It sees each row through a transform, and
 * compares the results. The formula adds only the term's variance, and not even that if the
 * function declares one. A {@link PairwiseFunction} is the easy way to write one.
 *
 * <p>Any other {@link Kernel} is one whose parameters are length scales.
 */
public interface CovarianceFunction extends Kernel, Parameterised<CovarianceFunction> {

  /**
   * The point u that stands for an encoded row, in {@link #value} and in a panel. The row must stay
   * as it is.
   */
  default double[] transform(double[] row) {
    return row;
  }

  /** The same for many rows. */
  default double[][] transform(double[][] rows) {
    return Vectors.rows(rows.length, i -> transform(rows[i]));
  }

  /** Of a point's numbers, how many from the first a panel may want inner products of. */
  default int euclideanNumbers(int numbers) {
    return numbers;
  }

  /** Whether moving all rows alike changes nothing. They are then centred first, to round less. */
  default boolean isStationary() {
    return false;
  }

  /** Whether it declares a parameter named "variance", and has that in its values already. */
  default boolean hasOwnVariance() {
    return false;
  }

  /** A block of the matrix, with its gradient. */
  Panel panel(Panel.Span span);
}
