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
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dgemv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsymv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dsyrk;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrmm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrmv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_dtrsv;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemv;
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
 * busy cores that runs many times slower than one. {@link Algebra} shares out the work instead.
 */
final class OpenBlas implements Blas {
  private static final int LEAST_WORTH_NOT_COPYING = 256;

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
      cblas_dgemv(
          CblasColMajor,
          op(a.transposed),
          storedRows(a),
          storedColumns(a),
          alpha,
          doubles(a),
          stride(a),
          doubles(b),
          b.transposed ? stride(b) : 1,
          beta,
          doubles(c),
          1);
    } else if (single(a, b, c)) {
      cblas_sgemm(
          CblasColMajor,
          op(a.transposed),
          op(b.transposed),
          c.rows(),
          c.columns(),
          a.columns(),
          (float) alpha,
          floats(a),
          stride(a),
          floats(b),
          stride(b),
          (float) beta,
          floats(c),
          stride(c));
    } else {
      cblas_dgemm(
          CblasColMajor,
          op(a.transposed),
          op(b.transposed),
          c.rows(),
          c.columns(),
          a.columns(),
          alpha,
          doubles(a),
          stride(a),
          doubles(b),
          stride(b),
          beta,
          doubles(c),
          stride(c));
    }
  }

  @Override
  public void square(double alpha, Matrix a, double beta, Matrix c) {
    if (single(a, c)) {
      cblas_ssyrk(
          CblasColMajor,
          CblasLower,
          op(a.transposed),
          c.rows(),
          a.columns(),
          (float) alpha,
          floats(a),
          stride(a),
          (float) beta,
          floats(c),
          stride(c));
    } else {
      cblas_dsyrk(
          CblasColMajor,
          CblasLower,
          op(a.transposed),
          c.rows(),
          a.columns(),
          alpha,
          doubles(a),
          stride(a),
          beta,
          doubles(c),
          stride(c));
    }
  }

  @Override
  public void multiplyTriangular(double alpha, Matrix t, Matrix b) {
    if (isOneColumn(t, b) && alpha == 1) {
      cblas_dtrmv(
          CblasColMajor,
          CblasLower,
          op(t.transposed),
          CblasNonUnit,
          t.rows(),
          doubles(t),
          stride(t),
          doubles(b),
          1);
    } else if (single(t, b)) {
      cblas_strmm(
          CblasColMajor,
          side(b),
          CblasLower,
          op(t.transposed != b.transposed),
          CblasNonUnit,
          storedRows(b),
          storedColumns(b),
          (float) alpha,
          floats(t),
          stride(t),
          floats(b),
          stride(b));
    } else {
      cblas_dtrmm(
          CblasColMajor,
          side(b),
          CblasLower,
          op(t.transposed != b.transposed),
          CblasNonUnit,
          storedRows(b),
          storedColumns(b),
          alpha,
          doubles(t),
          stride(t),
          doubles(b),
          stride(b));
    }
  }

  @Override
  public void solveTriangular(Matrix t, Matrix b) {
    if (isOneColumn(t, b)) {
      cblas_dtrsv(
          CblasColMajor,
          CblasLower,
          op(t.transposed),
          CblasNonUnit,
          t.rows(),
          doubles(t),
          stride(t),
          doubles(b),
          1);
    } else if (single(t, b)) {
      cblas_strsm(
          CblasColMajor,
          side(b),
          CblasLower,
          op(t.transposed != b.transposed),
          CblasNonUnit,
          storedRows(b),
          storedColumns(b),
          1,
          floats(t),
          stride(t),
          floats(b),
          stride(b));
    } else {
      cblas_dtrsm(
          CblasColMajor,
          side(b),
          CblasLower,
          op(t.transposed != b.transposed),
          CblasNonUnit,
          storedRows(b),
          storedColumns(b),
          1,
          doubles(t),
          stride(t),
          doubles(b),
          stride(b));
    }
  }

  @Override
  public boolean cholesky(Matrix a) {
    int failedPivot =
        single(a)
            ? LAPACKE_spotrf_work(CblasColMajor, LOWER, a.rows(), floats(a), stride(a))
            : LAPACKE_dpotrf_work(CblasColMajor, LOWER, a.rows(), doubles(a), stride(a));
    return failedPivot == 0;
  }

  @Override
  public void invertTriangular(Matrix l) {
    if (single(l)) {
      LAPACKE_strtri_work(CblasColMajor, LOWER, NOT_UNIT, l.rows(), floats(l), stride(l));
    } else {
      LAPACKE_dtrtri_work(CblasColMajor, LOWER, NOT_UNIT, l.rows(), doubles(l), stride(l));
    }
  }

  @Override
  public void squareTriangular(Matrix l) {
    if (single(l)) {
      LAPACKE_slauum_work(CblasColMajor, LOWER, l.rows(), floats(l), stride(l));
    } else {
      LAPACKE_dlauum_work(CblasColMajor, LOWER, l.rows(), doubles(l), stride(l));
    }
  }

  @Override
  public double[] times(Matrix a, double[] vector) {
    int op = op(a.transposed);
    int m = storedRows(a);
    int n = storedColumns(a);
    int lda = stride(a);
    try (Matrix x = column(a, vector);
        Matrix y = column(a, new double[a.rows()])) {
      if (single(a)) {
        cblas_sgemv(CblasColMajor, op, m, n, 1, floats(a), lda, floats(x), 1, 0, floats(y), 1);
      } else {
        cblas_dgemv(CblasColMajor, op, m, n, 1, doubles(a), lda, doubles(x), 1, 0, doubles(y), 1);
      }
      return y.toColumns()[0];
    }
  }

  @Override
  public double[] symmetricTimes(Matrix a, double[] vector) {
    int n = a.rows();
    int lda = stride(a);
    try (Matrix x = column(a, vector);
        Matrix y = column(a, new double[n])) {
      if (single(a)) {
        cblas_ssymv(CblasColMajor, CblasLower, n, 1, floats(a), lda, floats(x), 1, 0, floats(y), 1);
      } else {
        cblas_dsymv(
            CblasColMajor, CblasLower, n, 1, doubles(a), lda, doubles(x), 1, 0, doubles(y), 1);
      }
      return y.toColumns()[0];
    }
  }

  @Override
  public double[] triangularTimes(Matrix t, double[] vector) {
    int op = op(t.transposed);
    int n = t.rows();
    int ldt = stride(t);
    try (Matrix x = column(t, vector)) {
      if (single(t)) {
        cblas_strmv(CblasColMajor, CblasLower, op, CblasNonUnit, n, floats(t), ldt, floats(x), 1);
      } else {
        cblas_dtrmv(CblasColMajor, CblasLower, op, CblasNonUnit, n, doubles(t), ldt, doubles(x), 1);
      }
      return x.toColumns()[0];
    }
  }

  /** The routines for matrices first copy all of A, which for one column takes most of the time. */
  private static boolean isOneColumn(Matrix a, Matrix b) {
    return b.columns() == 1
        && Math.max(a.rows(), a.columns()) >= LEAST_WORTH_NOT_COPYING
        && !b.transposed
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
    return b.transposed ? CblasRight : CblasLeft;
  }

  private static int storedRows(Matrix m) {
    return m.transposed ? m.columns() : m.rows();
  }

  private static int storedColumns(Matrix m) {
    return m.transposed ? m.rows() : m.columns();
  }

  private static int stride(Matrix m) {
    return storage(m).stride;
  }

  private static DoublePointer doubles(Matrix m) {
    return storage(m).doubles(m.top, m.left);
  }

  private static FloatPointer floats(Matrix m) {
    return storage(m).floats(m.top, m.left);
  }

  private static NativeStorage storage(Matrix m) {
    return (NativeStorage) m.storage;
  }
}
