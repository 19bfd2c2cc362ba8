package io.cavity.linalg;

import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.decomposition.chol.CholeskyDecompositionInner_DDRM;

/**
 * The portable back end, always in double precision. EJML has no views, so each operation copies
 * tiles that fit the cache, hands them to EJML, and copies the result back.
 */
final class Ejml implements Blas {
  private static final int TILE = 128;

  @Override
  public Storage allocate(int rows, int columns, Precision precision) {
    return new HeapStorage(new double[columns][rows]);
  }

  @Override
  public void multiply(double alpha, Matrix a, Matrix b, double beta, Matrix c) {
    byTiles(alpha, a, b, beta, c, false);
  }

  @Override
  public void square(double alpha, Matrix a, double beta, Matrix c) {
    byTiles(alpha, a, a.transpose(), beta, c, true);
  }

  private static void byTiles(
      double alpha, Matrix a, Matrix b, double beta, Matrix c, boolean lower) {
    for (int j = 0; j < c.columns(); j += TILE) {
      int right = Math.min(j + TILE, c.columns());
      for (int i = lower ? j : 0; i < c.rows(); i += TILE) {
        int bottom = Math.min(i + TILE, c.rows());
        Matrix tile = c.rows(i, bottom).columns(j, right);
        DMatrixRMaj sum = product(alpha, a.rows(i, bottom), b.columns(j, right), beta, tile);
        store(sum, tile, lower && i == j);
      }
    }
  }

  private static DMatrixRMaj product(double alpha, Matrix a, Matrix b, double beta, Matrix tile) {
    DMatrixRMaj sum = new DMatrixRMaj(tile.rows(), tile.columns());
    if (beta != 0) {
      CommonOps_DDRM.scale(beta, load(tile, false), sum);
    }
    for (int k = 0; k < a.columns(); k += TILE) {
      int end = Math.min(k + TILE, a.columns());
      CommonOps_DDRM.multAdd(
          alpha, load(a.columns(k, end), false), load(b.rows(k, end), false), sum);
    }
    return sum;
  }

  /** A triangular T and the B that it acts on, split so that T₁ alone acts on B₁. */
  private record Halves(Matrix t1, Matrix b1, Matrix coupling, Matrix t2, Matrix b2) {
    static Halves of(Matrix t, Matrix b) {
      int n = t.rows();
      int h = n / 2;

      Matrix top = b.rows(0, h);
      Matrix rest = b.rows(h, n);
      return t.transposed()
          ? new Halves(t.square(h, n), rest, t.rows(0, h).columns(h, n), t.square(0, h), top)
          : new Halves(t.square(0, h), top, t.rows(h, n).columns(0, h), t.square(h, n), rest);
    }
  }

  @Override
  public void multiplyTriangular(double alpha, Matrix t, Matrix b) {
    if (t.rows() <= TILE / 2) {
      DMatrixRMaj product = new DMatrixRMaj(b.rows(), b.columns());
      CommonOps_DDRM.mult(alpha, load(t, true), load(b, false), product);
      store(product, b, false);
      return;
    }
    Halves half = Halves.of(t, b);
    multiplyTriangular(alpha, half.t2, half.b2);
    multiply(alpha, half.coupling, half.b1, 1, half.b2);
    multiplyTriangular(alpha, half.t1, half.b1);
  }

  @Override
  public void solveTriangular(Matrix t, Matrix b) {
    int n = t.rows();
    if (n <= TILE / 4) {
      DMatrixRMaj x = load(b, false);
      if (t.transposed()) {
        TriangularSolver_DDRM.solveU(load(t, true).data, 0, n, n, x.data, 0, x.numCols, x.numCols);
      } else {
        TriangularSolver_DDRM.solveL(load(t, true).data, x.data, n, x.numCols);
      }
      store(x, b, false);
      return;
    }
    Halves half = Halves.of(t, b);
    solveTriangular(half.t1, half.b1);
    multiply(-1, half.coupling, half.b1, 1, half.b2);
    solveTriangular(half.t2, half.b2);
  }

  @Override
  public boolean cholesky(Matrix a) {
    DMatrixRMaj copy = load(a.transpose(), true); // EJML reads the upper triangle
    CholeskyDecompositionInner_DDRM decomposition = new CholeskyDecompositionInner_DDRM(true);
    if (!decomposition.decompose(copy)) {
      return false;
    }
    store(decomposition.getT(), a, true);
    return true;
  }

  @Override
  public void invertTriangular(Matrix l) {
    DMatrixRMaj copy = load(l, true);
    TriangularSolver_DDRM.invertLower(copy.data, l.rows());
    store(copy, l, true);
  }

  @Override
  public void squareTriangular(Matrix l) {
    DMatrixRMaj product = new DMatrixRMaj(l.rows(), l.rows());
    CommonOps_DDRM.multInner(load(l, true), product);
    store(product, l, true);
  }

  // A product with a vector reads each number once, so copying tiles would cost more than the work.

  @Override
  public double[] times(Matrix a, double[] x) {
    return times(a, x, false);
  }

  @Override
  public double[] triangularTimes(Matrix t, double[] x) {
    return times(t, x, true);
  }

  @Override
  public double[] symmetricTimes(Matrix a, double[] x) {
    double[] y = triangularTimes(a, x);
    double[] mirrored = triangularTimes(a.transpose(), x);
    for (int i = 0; i < y.length; i++) {
      y[i] += mirrored[i] - a.get(i, i) * x[i];
    }
    return y;
  }

  private static double[] times(Matrix a, double[] x, boolean triangular) {
    Matrix stored = a.transposed() ? a.transpose() : a;
    double[] y = new double[a.rows()];
    for (int j = 0; j < stored.columns(); j++) {
      double[] column = column(stored, j);
      int first = triangular ? j : 0;
      if (a.transposed()) {
        double sum = 0;
        for (int i = first; i < stored.rows(); i++) {
          sum += column[a.top() + i] * x[i];
        }
        y[j] = sum;
      } else {
        for (int i = first; i < stored.rows(); i++) {
          y[i] += column[a.top() + i] * x[j];
        }
      }
    }
    return y;
  }

  private static DMatrixRMaj load(Matrix view, boolean triangular) {
    DMatrixRMaj tile = new DMatrixRMaj(view.rows(), view.columns());
    copy(view, tile, triangular, false);
    return tile;
  }

  private static void store(DMatrixRMaj tile, Matrix view, boolean triangular) {
    copy(view, tile, triangular, true);
  }

  private static void copy(Matrix view, DMatrixRMaj tile, boolean triangular, boolean toView) {
    Matrix stored = view.transposed() ? view.transpose() : view;
    int down = view.transposed() ? 1 : tile.numCols;
    int across = view.transposed() ? tile.numCols : 1;
    for (int j = 0; j < stored.columns(); j++) {
      double[] column = column(stored, j);
      for (int i = triangular ? j : 0; i < stored.rows(); i++) {
        if (toView) {
          column[view.top() + i] = tile.data[i * down + j * across];
        } else {
          tile.data[i * down + j * across] = column[view.top() + i];
        }
      }
    }
  }

  private static double[] column(Matrix stored, int j) {
    return ((HeapStorage) stored.storage()).columns()[stored.left() + j];
  }
}
