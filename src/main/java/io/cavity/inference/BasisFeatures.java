package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;

/** Gives blocks of rows their features f = L⁻¹k_M(x). Threads may share one. */
final class BasisFeatures implements AutoCloseable {
  /**
   * Some rows.
   *
   * @param features a column for each row
   * @param variances k(x, x)
   */
  record Block(Matrix features, double[] variances) implements AutoCloseable {
    @Override
    public void close() {
      features.close();
    }
  }

  private final Algebra algebra;
  private final Gram gram;

  /** A product with L⁻¹ runs at the full BLAS rate, and a solve with L does not. */
  private final Matrix inverseRoot;

  BasisFeatures(Algebra algebra, Covariance covariance, double[][] basis, double[][] root) {
    this.algebra = algebra;
    this.gram = new Gram(algebra, covariance, basis);
    inverseRoot = Triangles.matrix(algebra, root);
    algebra.invertTriangular(inverseRoot);
  }

  /** M. */
  int count() {
    return gram.count();
  }

  Block of(double[][] rows) {
    try (Gram others = gram.on(rows)) {
      Matrix features = algebra.matrix(count(), rows.length);
      gram.cross(others, features);
      algebra.multiplyTriangular(1, inverseRoot, features);
      return new Block(features, others.diagonal());
    }
  }

  @Override
  public void close() {
    gram.close();
    inverseRoot.close();
  }
}
