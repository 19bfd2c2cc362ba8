package io.cavity.inference;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.function.UnaryOperator;

/** What the labels add to one field's covariance: fᵀC f′, for two rows with these features. */
public interface Change {
  /** Adds a multiple of FᵀC F′ to a matrix. The features have a column for each row. */
  void add(double times, Matrix features, Matrix others, Matrix into);

  /** fᵀC f for each row. */
  double[] variances(Matrix features);

  /**
   * A sum of squares with signs, C = Wᵀ diag(−1, …, −1, 1, …, 1) W.
   *
   * @param whitened gives W F in a new matrix, of either precision
   * @param lowering how many of the signs are −1
   */
  record Squares(Algebra algebra, UnaryOperator<Matrix> whitened, int lowering) implements Change {
    @Override
    public void add(double times, Matrix features, Matrix others, Matrix into) {
      try (Matrix x = widened(features);
          Matrix y = others.equals(features) ? x : widened(others)) {
        algebra.multiply(-times, x.rows(0, lowering).transpose(), y.rows(0, lowering), 1, into);
        algebra.multiply(times, raising(x).transpose(), raising(y), 1, into);
      }
    }

    private Matrix widened(Matrix features) {
      try (Matrix x = whitened.apply(features)) {
        return algebra.copy(x);
      }
    }

    private Matrix raising(Matrix x) {
      return x.rows(lowering, x.rows());
    }

    @Override
    public double[] variances(Matrix features) {
      try (Matrix x = whitened.apply(features)) {
        return Vectors.minus(
            algebra.columnSquares(raising(x)), algebra.columnSquares(x.rows(0, lowering)));
      }
    }
  }
}
