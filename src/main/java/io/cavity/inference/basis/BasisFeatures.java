package io.cavity.inference.basis;

import io.cavity.kernel.Gram;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import io.cavity.numerics.Vectors;

/** Gives blocks of rows their features f = L⁻¹k_M(x). Threads may share one. */
public final class BasisFeatures implements Retained.Resource {
  /**
   * Some rows.
   *
   * @param features a column for each row
   * @param variances k(x, x)
   */
  public record Block(Matrix features, double[] variances) implements AutoCloseable {

    /** What the features of each row miss of its variance. */
    public double[] missed() {
      double[] explained = features.columnDots(features);
      return Vectors.of(variances.length, j -> Math.max(0, variances[j] - explained[j]));
    }

    @Override
    public void close() {
      features.close();
    }
  }

  private final Algebra algebra;
  private final Gram gram;

  /** A product with L⁻¹ runs at the full BLAS rate, and a solve with L does not. */
  private final Matrix inverseRoot;

  public BasisFeatures(Algebra algebra, Basis basis) {
    this.algebra = algebra;
    this.gram = new Gram(algebra, basis.covariance(), basis.rows());
    inverseRoot = Triangles.matrix(algebra, basis.root());
    algebra.invertTriangular(inverseRoot);
  }

  /** The number of features, M. */
  public int count() {
    return gram.count();
  }

  @Override
  public long bytes() {
    return inverseRoot.bytes();
  }

  public Block of(double[][] rows) {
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
