package io.cavity.inference.basis;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;

/** Σ a_i x_i and Σ w_i x_i x_iᵀ, over blocks of vectors x. A weight w may be negative. */
public record WeightedSums(Algebra algebra, double[] vector, Matrix matrix)
    implements AutoCloseable {
  public WeightedSums(Algebra algebra, int size) {
    this(algebra, new double[size], algebra.zeros(size, size));
  }

  /**
   * The scratch matrix has a column for each x. Positive weights fill it from the left, others from
   * the right.
   */
  public void add(double[][] x, double[] a, double[] w, Matrix scratch) {
    double[] scaled = new double[vector.length];
    int left = 0;
    int right = w.length;
    for (int i = 0; i < w.length; i++) {
      Vectors.add(vector, a[i], x[i], 0, vector.length);
      double root = Math.sqrt(Math.abs(w[i]));
      Vectors.scale(root, x[i], 0, scaled);
      // Smaller weights are nothing in the sum, and would make slow subnormal products.
      if (!(root < 1e-30)) {
        scratch.write(w[i] > 0 ? left++ : --right, 0, scaled);
      }
    }
    if (left > 0) {
      algebra.square(1, scratch.columns(0, left), 1, matrix);
    }
    if (right < w.length) {
      algebra.square(-1, scratch.columns(right, w.length), 1, matrix);
    }
  }

  @Override
  public void close() {
    matrix.close();
  }
}
