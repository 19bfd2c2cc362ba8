package io.cavity.inference.sparse;

import io.cavity.inference.Observations;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.function.Function;

/**
 * A sum over training rows, of O(M²) numbers. It keeps nothing of any row, so the rows may be cut
 * up in any way, and a part may be summed again after a failure.
 */
public interface Pass extends Serializable {
  /** A sum of no rows yet. Threads may each open their own. */
  Sum open(Algebra algebra);

  /** One part's sum. Not thread-safe. */
  interface Sum extends AutoCloseable {
    /** Adds any number of rows. */
    void add(Observations rows);

    /** Once rows have been added, even none, its length depends only on the pass. */
    double[] total();

    @Override
    default void close() {}
  }

  /** The sum of what a function gives for each lot of rows. */
  static Sum summing(Function<Observations, double[]> ofRows, Runnable onClose) {
    return new Sum() {
      private double[] total = new double[0];

      @Override
      public void add(Observations rows) {
        double[] more = ofRows.apply(rows);
        total = total.length == 0 ? more : Vectors.plus(total, 1, more);
      }

      @Override
      public double[] total() {
        return total.clone();
      }

      @Override
      public void close() {
        onClose.run();
      }
    };
  }
}
