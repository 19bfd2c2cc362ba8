package io.cavity.linalg;

import static org.bytedeco.openblas.global.openblas.LAPACKE_dlauum_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dpotrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_dtrtri_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_slauum_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_spotrf_work;
import static org.bytedeco.openblas.global.openblas.LAPACKE_strtri_work;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLeft;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasLower;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNonUnit;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasRight;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dcopy;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ddot;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dscal;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsdot;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsymv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrmm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrmv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_scopy;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sscal;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssymv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_ssyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_strmm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_strmv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_strsm;

import org.bytedeco.javacpp.DoublePointer;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas;

/**
 * The native back end. OpenBLAS is held to one thread: its own threads spin while they wait, and on
 * busy cores that runs many times slower than one. Algebra shares out the work instead.
 */
final class OpenBlas implements Blas {
  private static final int LEAST_WORTH_NOT_COPYING = 256;

  private static final int LEAST_WORTH_A_CALL = 200;
  private static final int ORDER = CblasColMajor;
  private static final byte LOWER = 'L';
  private static final byte NOT_UNIT = 'N';

  /** Loads the library, or throws a {@link LinkageError}. */
  OpenBlas() {
    Loader.load(openblas.class);
    openblas.blas_set_num_threads(1);
  }

  @Override
  public Storage allocate(int rows, int columns, Precision precision) {
    return new NativeStorage(rows, columns, precision);
  }

  @Override
  public void multiply(double alpha, Matrix a, Matrix b, double beta, Matrix c) {
    if (isOneColumn(a, c) && !single(a, b) && a.columns() > 0) {
      multiplyColumn(alpha, a, b, beta, c);
      return;
    }
    int opA = op(a.transposed());
    int opB = op(b.transposed());
    int m = c.rows();
    int n = c.columns();
    int k = a.columns();
    if (single(a, b, c)) {
      float scale = (float) alpha;
      cblas_sgemm(
          ORDER, opA, opB, m, n, k, scale, f(a), ld(a), f(b), ld(b), (float) beta, f(c), ld(c));
    } else {
      cblas_dgemm(ORDER, opA, opB, m, n, k, alpha, d(a), ld(a), d(b), ld(b), beta, d(c), ld(c));
    }
  }

  /** y ← α A x + β y. */
  private static void multiplyColumn(double alpha, Matrix a, Matrix x, double beta, Matrix y) {
    int op = op(a.transposed());
    int m = storedRows(a);
    int n = storedColumns(a);
    int step = x.transposed() ? ld(x) : 1;
    if (single(a)) {
      cblas_sgemv(ORDER, op, m, n, (float) alpha, f(a), ld(a), f(x), step, (float) beta, f(y), 1);
    } else {
      cblas_dgemv(ORDER, op, m, n, alpha, d(a), ld(a), d(x), step, beta, d(y), 1);
    }
  }

  @Override
  public void square(double alpha, Matrix a, double beta, Matrix c) {
    int op = op(a.transposed());
    int n = c.rows();
    int k = a.columns();
    if (single(a, c)) {
      cblas_ssyrk(
          ORDER, CblasLower, op, n, k, (float) alpha, f(a), ld(a), (float) beta, f(c), ld(c));
    } else {
      cblas_dsyrk(ORDER, CblasLower, op, n, k, alpha, d(a), ld(a), beta, d(c), ld(c));
    }
  }

  @Override
  public void multiplyTriangular(double alpha, Matrix t, Matrix b) {
    int op = op(t.transposed() != b.transposed());
    int m = storedRows(b);
    int n = storedColumns(b);
    int side = side(b);
    if (isOneColumn(t, b) && alpha == 1) {
      multiplyColumn(t, b);
    } else if (single(t, b)) {
      cblas_strmm(
          ORDER, side, CblasLower, op, CblasNonUnit, m, n, (float) alpha, f(t), ld(t), f(b), ld(b));
    } else {
      cblas_dtrmm(ORDER, side, CblasLower, op, CblasNonUnit, m, n, alpha, d(t), ld(t), d(b), ld(b));
    }
  }

  /** x ← T x. */
  private static void multiplyColumn(Matrix t, Matrix x) {
    int op = op(t.transposed());
    if (single(t)) {
      cblas_strmv(ORDER, CblasLower, op, CblasNonUnit, t.rows(), f(t), ld(t), f(x), 1);
    } else {
      cblas_dtrmv(ORDER, CblasLower, op, CblasNonUnit, t.rows(), d(t), ld(t), d(x), 1);
    }
  }

  @Override
  public void solveTriangular(Matrix t, Matrix b) {
    int op = op(t.transposed() != b.transposed());
    int m = storedRows(b);
    int n = storedColumns(b);
    if (isOneColumn(t, b)) {
      cblas_dtrsv(ORDER, CblasLower, op, CblasNonUnit, m, d(t), ld(t), d(b), 1);
    } else if (single(t, b)) {
      cblas_strsm(ORDER, side(b), CblasLower, op, CblasNonUnit, m, n, 1, f(t), ld(t), f(b), ld(b));
    } else {
      cblas_dtrsm(ORDER, side(b), CblasLower, op, CblasNonUnit, m, n, 1, d(t), ld(t), d(b), ld(b));
    }
  }

  @Override
  public boolean cholesky(Matrix a) {
    int failedPivot =
        single(a)
            ? LAPACKE_spotrf_work(ORDER, LOWER, a.rows(), f(a), ld(a))
            : LAPACKE_dpotrf_work(ORDER, LOWER, a.rows(), d(a), ld(a));
    return failedPivot == 0;
  }

  @Override
  public void invertTriangular(Matrix l) {
    if (single(l)) {
      LAPACKE_strtri_work(ORDER, LOWER, NOT_UNIT, l.rows(), f(l), ld(l));
    } else {
      LAPACKE_dtrtri_work(ORDER, LOWER, NOT_UNIT, l.rows(), d(l), ld(l));
    }
  }

  @Override
  public void squareTriangular(Matrix l) {
    if (single(l)) {
      LAPACKE_slauum_work(ORDER, LOWER, l.rows(), f(l), ld(l));
    } else {
      LAPACKE_dlauum_work(ORDER, LOWER, l.rows(), d(l), ld(l));
    }
  }

  @Override
  public void copyColumn(double alpha, Matrix from, int column, Matrix to, int target) {
    Matrix x = from.columns(column, column + 1);
    Matrix y = to.columns(target, target + 1);
    if (single(x, y)) {
      cblas_scopy(x.rows(), f(x), 1, f(y), 1);
      cblas_sscal(x.rows(), (float) alpha, f(y), 1);
    } else {
      cblas_dcopy(x.rows(), d(x), 1, d(y), 1);
      cblas_dscal(x.rows(), alpha, d(y), 1);
    }
  }

  @Override
  public double squares(Matrix a, int column) {
    Matrix x = a.columns(column, column + 1);
    if (x.rows() < LEAST_WORTH_A_CALL) {
      return Blas.super.squares(a, column);
    }
    return single(x)
        ? cblas_dsdot(x.rows(), f(x), 1, f(x), 1)
        : cblas_ddot(x.rows(), d(x), 1, d(x), 1);
  }

  @Override
  public double[] times(Matrix a, double[] vector) {
    try (Matrix x = column(a, vector);
        Matrix y = column(a, new double[a.rows()])) {
      multiplyColumn(1, a, x, 0, y);
      return y.toColumns()[0];
    }
  }

  @Override
  public double[] symmetricTimes(Matrix a, double[] vector) {
    int n = a.rows();

    try (Matrix x = column(a, vector);
        Matrix y = column(a, new double[n])) {
      if (single(a)) {
        cblas_ssymv(ORDER, CblasLower, n, 1, f(a), ld(a), f(x), 1, 0, f(y), 1);
      } else {
        cblas_dsymv(ORDER, CblasLower, n, 1, d(a), ld(a), d(x), 1, 0, d(y), 1);
      }
      return y.toColumns()[0];
    }
  }

  @Override
  public double[] triangularTimes(Matrix t, double[] vector) {
    try (Matrix x = column(t, vector)) {
      multiplyColumn(t, x);
      return x.toColumns()[0];
    }
  }

  /** The routines for matrices first copy all of A, which for one column takes most of the time. */
  private static boolean isOneColumn(Matrix a, Matrix b) {
    return b.columns() == 1
        && Math.max(a.rows(), a.columns()) >= LEAST_WORTH_NOT_COPYING
        && !b.transposed()
        && !single(a, b);
  }

  /** A native copy of a vector, as precise as the matrix that it meets. */
  private Matrix column(Matrix like, double[] vector) {
    Matrix column = new Matrix(allocate(vector.length, 1, like.precision()), vector.length, 1);
    column.write(0, 0, vector);
    return column;
  }

  private static boolean single(Matrix first, Matrix... others) {
    for (Matrix other : others) {
      if (storage(other).single != storage(first).single) {
        throw new IllegalArgumentException("The matrices differ in precision");
      }
    }
    return storage(first).single;
  }

  private static int op(boolean transposed) {
    return transposed ? CblasTrans : CblasNoTrans;
  }

  /** T B for a transposed view B is Bᵀ Tᵀ in storage. */
  private static int side(Matrix b) {
    return b.transposed() ? CblasRight : CblasLeft;
  }

  private static int storedRows(Matrix m) {
    return m.transposed() ? m.columns() : m.rows();
  }

  private static int storedColumns(Matrix m) {
    return m.transposed() ? m.rows() : m.columns();
  }

  /** The leading dimension. */
  private static int ld(Matrix m) {
    return storage(m).stride;
  }

  /** The corner, as doubles or as floats. */
  private static DoublePointer d(Matrix m) {
    return storage(m).doubles(m.top(), m.left());
  }

  private static FloatPointer f(Matrix m) {
    return storage(m).floats(m.top(), m.left());
  }

  private static NativeStorage storage(Matrix m) {
    return (NativeStorage) m.storage();
  }
}
