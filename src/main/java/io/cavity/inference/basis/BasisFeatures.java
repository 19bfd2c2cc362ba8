package io.cavity.inference.basis;

import io.cavity.kernel.Gram;
import io.cavity.kernel.NewRows;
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
   * @param explained ‖f‖²
   */
  public record Block(Matrix features, double[] variances, double[] explained)
      implements AutoCloseable {

    /** What the features of each row miss of its variance. */
    public double[] missed() {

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
    Gram.Cross own = of(NewRows.of(rows));
    return new Block(own.values(), own.variances(), algebra.columnSquares(own.values()));
  }

  /** The features in place of the kernel values. */
  Gram.Cross of(NewRows rows) {
    Gram.Cross cross = rows.against(gram);
    algebra.multiplyTriangular(1, inverseRoot, cross.values());
    return cross;
  }

  @Override
  public void close() {
    gram.close();
    inverseRoot.close();
  }
}
