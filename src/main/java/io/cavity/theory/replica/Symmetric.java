package io.cavity.theory.replica;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;

/** Functions of small symmetric matrices. */
final class Symmetric {
  private Symmetric() {}

  static RealMatrix of(RealMatrix nearly) {
    return nearly.add(nearly.transpose()).scalarMultiply(0.5);
  }

  /** From the largest down. */
  static double[] eigenvalues(RealMatrix matrix) {
    return new EigenDecomposition(of(matrix)).getRealEigenvalues();
  }

  static RealMatrix map(RealMatrix matrix, DoubleUnaryOperator function) {
    EigenDecomposition eigen = new EigenDecomposition(of(matrix));
    double[] values = Arrays.stream(eigen.getRealEigenvalues()).map(function).toArray();
    RealMatrix scaled = eigen.getV().multiply(MatrixUtils.createRealDiagonalMatrix(values));
    return of(scaled.multiply(eigen.getVT()));
  }

  /**
   * A Cholesky root of a covariance, after a lift that keeps it invertible. Where the covariance
   * has no width, Stein's lemma through this root is a central difference. NaN if it is no
   * covariance.
   */
  static RealMatrix root(RealMatrix covariance) {
    double[][] root = of(covariance).getData();
    double lift = 1e-9 * covariance.getTrace() + 1e-14;
    for (int i = 0; i < root.length; i++) {
      root[i][i] += lift;
    }
    return factor(root)
        ? MatrixUtils.createRealMatrix(root)
        : covariance.scalarMultiply(Double.NaN);
  }

  /**
   * A ← L in place, on plain arrays because this runs at every node. False unless A is definite.
   */
  static boolean factor(double[][] a) {
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j <= i; j++) {
        double rest = a[i][j] - Vectors.dot(a[i], a[j], 0, j);
        if (i == j && !(rest > 0)) {
          return false;
        }
        a[i][j] = i == j ? Math.sqrt(rest) : rest / a[j][j];
      }
      for (int j = i + 1; j < a.length; j++) {
        a[i][j] = 0;
      }
    }
    return true;
  }

  /** Solves L Lᵀ y = x, given the Cholesky root L. */
  static double[] solve(double[][] root, double[] x) {
    double[] y = x.clone();
    for (int i = 0; i < y.length; i++) {
      y[i] = (y[i] - Vectors.dot(root[i], y, 0, i)) / root[i][i];
    }
    for (int i = y.length - 1; i >= 0; i--) {
      y[i] /= root[i][i];
      Vectors.add(y, -y[i], root[i], 0, i);
    }
    return y;
  }

  static RealMatrix inverseOfRoot(RealMatrix root) {
    double[][] lower = root.getData();
    return MatrixUtils.createRealMatrix(
        Vectors.rows(lower.length, j -> solve(lower, root.getColumn(j))));
  }

  /** Sum ← sum + weight · x yᵀ. */
  static void addOuter(double[][] sum, double weight, double[] x, double[] y) {
    for (int i = 0; i < x.length; i++) {
      Vectors.add(sum[i], weight * x[i], y, 0, y.length);
    }
  }

  /** Sum ← sum + weight · A ⊗ A. */
  static void addKroneckerSquare(double[][] sum, double weight, double[][] a) {
    int k = a.length;
    for (int row = 0; row < k * k; row++) {
      for (int column = 0; column < k * k; column++) {
        sum[row][column] += weight * a[row / k][column / k] * a[row % k][column % k];
      }
    }
  }
}
