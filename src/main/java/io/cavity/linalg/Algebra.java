package io.cavity.linalg;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Require;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Dense algebra on one back end and a number of threads. Work is cut into pieces by size alone, so
 * the number of threads never changes a result. A triangular T is a lower triangle or a transposed
 * view of one.
 */
public final class Algebra {
  /** Triangles up to this size go to the back end whole. */
  private static final int LEAF = 256;

  /** OpenBLAS has buffers for only 128 calls at once, so callers wait their turn. */
  private static final Semaphore PLACES = new Semaphore(64);

  private final Blas blas;
  private final Workers workers;

  private Algebra(Blas blas, int threads) {
    this.blas = blas;
    this.workers = new Workers(threads);
  }

  /** OpenBLAS, loaded when first asked for, or the reason why it will not load. */
  private record Native(@Nullable Blas blas, String failure) {
    static final Native LOADED = load();

    private static Native load() {
      try {
        return new Native(new OpenBlas(), "");
      } catch (LinkageError | RuntimeException e) {
        return new Native(null, e.toString().lines().findFirst().orElse(""));
      }
    }
  }

  /** Starts loading OpenBLAS on another thread, for a caller that has other things to do first. */
  public static void loadInBackground() {
    Thread loader = new Thread(() -> fallbackNotice(Backend.AUTO), "cavity-loader");
    loader.setDaemon(true);
    loader.start();
  }

  public static Algebra of(Backend backend, int threads) {
    Require.atLeast("{threads}", 1, threads);
    Blas loaded = backend == Backend.EJML ? null : Native.LOADED.blas;
    if (loaded == null && backend == Backend.OPENBLAS) {
      throw new InputException(
          Code.MISSING_LIBRARY,
          "OpenBLAS does not load here (%s). Use {backend ejml}.",
          Native.LOADED.failure);
    }
    return new Algebra(loaded == null ? new Ejml() : loaded, threads);
  }

  /** What to tell a user who asked for this back end and gets the slower one. */
  public static Optional<Notice> fallbackNotice(Backend asked) {
    return asked == Backend.AUTO && Native.LOADED.blas == null
        ? Optional.of(
            Notice.of(
                Code.SLOW_BACKEND, "OpenBLAS does not load here, so the slower EJML is used."))
        : Optional.empty();
  }

  /** The back end in use, never {@link Backend#AUTO}. */
  public Backend backend() {
    return blas instanceof Ejml ? Backend.EJML : Backend.OPENBLAS;
  }

  public Workers workers() {
    return workers;
  }

  /** How many bytes of matrices there is room for. */
  public long room() {
    return backend() == Backend.EJML ? Memory.onHeap() : Memory.outsideHeap();
  }

  public Matrix matrix(int rows, int columns) {
    return matrix(rows, columns, Precision.DOUBLE);
  }

  /** A back end may store more precisely than it is asked to. */
  public Matrix matrix(int rows, int columns, Precision precision) {
    return new Matrix(blas.allocate(rows, columns, precision), rows, columns);
  }

  public Matrix zeros(int rows, int columns) {
    return zeros(rows, columns, Precision.DOUBLE);
  }

  public Matrix zeros(int rows, int columns, Precision precision) {
    double[] blank = new double[rows];
    return filled(matrix(rows, columns, precision), j -> blank);
  }

  /** The matrix with the given columns, each of {@code rows} numbers. */
  public Matrix matrixOfColumns(int rows, double[][] columns) {
    return filled(matrix(rows, columns.length), j -> columns[j]);
  }

  private static Matrix filled(Matrix matrix, IntFunction<double[]> column) {
    for (int j = 0; j < matrix.columns(); j++) {
      matrix.write(j, 0, column.apply(j));
    }
    return matrix;
  }

  public Matrix column(double[] vector) {
    return matrixOfColumns(vector.length, new double[][] {vector});
  }

  /** In double precision. */
  public Matrix copy(Matrix a) {
    Matrix copy = matrix(a.rows(), a.columns());
    a.copyTo(copy);
    return copy;
  }

  /** Writes α times one column into one of another matrix of the same height and precision. */
  public void copyColumn(double alpha, Matrix from, int column, Matrix to, int target) {
    to.requireShape(from.rows(), to.columns());
    blas.copyColumn(alpha, from, column, to, target);
  }

  /** The sum of the squares in each column. */
  public double[] columnSquares(Matrix a) {
    double[] sums = new double[a.columns()];
    for (int j = 0; j < sums.length && a.rows() > 0; j++) {
      sums[j] = blas.squares(a, j);
    }
    return sums;
  }

  /** C ← α A B + β C. */
  public void multiply(double alpha, Matrix a, Matrix b, double beta, Matrix c) {
    a.requireShape(c.rows(), b.rows());
    b.requireShape(a.columns(), c.columns());
    if (c.transposed()) {
      multiply(alpha, b.transpose(), a.transpose(), beta, c.transpose());
    } else if (c.rows() > 0 && (a.columns() > 0 || beta != 1)) {
      inPieces(
          c.columns(),
          (from, to) -> blas.multiply(alpha, a, b.columns(from, to), beta, c.columns(from, to)));
    }
  }

  /** C ← α A Aᵀ + β C, in the lower triangle. */
  public void square(double alpha, Matrix a, double beta, Matrix c) {
    int n = a.rows();
    c.requireShape(n, n);
    inPieces(
        n,
        (from, to) -> {
          Matrix band = a.rows(from, to);
          blas.square(alpha, band, beta, c.square(from, to));
          if (to < n) {
            blas.multiply(
                alpha, a.rows(to, n), band.transpose(), beta, c.rows(to, n).columns(from, to));
          }
        });
  }

  /** B ← α T B. */
  public void multiplyTriangular(double alpha, Matrix t, Matrix b) {
    t.requireShape(b.rows(), b.rows());
    if (b.rows() > 0) {
      inPieces(b.columns(), (from, to) -> blas.multiplyTriangular(alpha, t, b.columns(from, to)));
    }
  }

  /** C ← A B + β C, in one piece. */
  void multiplyWhole(Matrix a, Matrix b, double beta, Matrix c) {
    run(() -> blas.multiply(1, a, b, beta, c));
  }

  /** B ← T⁻¹ B. */
  public void solveTriangular(Matrix t, Matrix b) {
    t.requireShape(b.rows(), b.rows());
    if (b.rows() > 0) {
      inPieces(b.columns(), (from, to) -> blas.solveTriangular(t, b.columns(from, to)));
    }
  }

  /** A ← L where A = L Lᵀ; false if A is not positive definite. */
  public boolean cholesky(Matrix a) {
    if (isLeaf(a)) {
      return a.rows() == 0 || (inTurn(() -> blas.cholesky(a)) && hasFiniteDiagonal(a));
    }
    Blocks blocks = Blocks.halves(a);
    if (!cholesky(blocks.first())) {
      return false;
    }
    solveTriangular(blocks.first(), blocks.below().transpose());
    square(-1, blocks.below(), 1, blocks.second());
    return cholesky(blocks.second());
  }

  /** Neither back end notices a pivot that is NaN. */
  private static boolean hasFiniteDiagonal(Matrix l) {
    return IntStream.range(0, l.rows()).allMatch(i -> Double.isFinite(l.get(i, i)));
  }

  /** L ← L⁻¹. */
  public void invertTriangular(Matrix l) {
    if (!isLeaf(l)) {
      Blocks blocks = Blocks.halves(l);
      workers.forEach(2, half -> invertTriangular(half == 0 ? blocks.first() : blocks.second()));
      multiplyTriangular(1, blocks.first().transpose(), blocks.below().transpose());
      multiplyTriangular(-1, blocks.second(), blocks.below());
    } else if (l.rows() > 0) {
      run(() -> blas.invertTriangular(l));
    }
  }

  /** L ← Lᵀ L, in the lower triangle. */
  public void squareTriangular(Matrix l) {
    if (!isLeaf(l)) {
      Blocks blocks = Blocks.halves(l);
      squareTriangular(blocks.first());
      square(1, blocks.below().transpose(), 1, blocks.first());
      multiplyTriangular(1, blocks.second().transpose(), blocks.below());
      squareTriangular(blocks.second());
    } else if (l.rows() > 0) {
      run(() -> blas.squareTriangular(l));
    }
  }

  /** The product A x with a vector. */
  public double[] times(Matrix a, double[] x) {
    a.requireShape(a.rows(), x.length);
    return inTurn(() -> blas.times(a, x));
  }

  /** A x, for a symmetric A. */
  public double[] symmetricTimes(Matrix a, double[] x) {
    a.requireShape(x.length, x.length);
    return inTurn(() -> blas.symmetricTimes(a, x));
  }

  /** The product T x, for a triangular T. */
  public double[] triangularTimes(Matrix t, double[] x) {
    t.requireShape(x.length, x.length);
    return inTurn(() -> blas.triangularTimes(t, x));
  }

  private static boolean isLeaf(Matrix square) {
    square.requireShape(square.rows(), square.rows());
    return square.rows() <= LEAF;
  }

  /** Four pieces or more share out well, and BLAS needs wide ones to reach its speed. */
  private void inPieces(int length, Workers.Run task) {
    int quarter = (length + 63) / 64 * 16;
    workers.forEachRun(
        length,
        Math.max(128, Math.min(512, quarter)),
        (from, to) -> run(() -> task.work(from, to)));
  }

  private void run(Runnable call) {
    inTurn(
        () -> {
          call.run();
          return true;
        });
  }

  private <T> T inTurn(Supplier<T> call) {
    int places = blas instanceof Ejml ? 0 : 1;
    PLACES.acquireUninterruptibly(places);
    try {
      return call.get();
    } finally {
      PLACES.release(places);
    }
  }
}
