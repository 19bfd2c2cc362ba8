package io.cavity.linalg;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** A back end whose callers wait their turn. OpenBLAS has buffers for only 128 calls at once. */
record Queued(Blas inner, Semaphore places) implements Blas {
  Queued(Blas inner) {
    this(inner, new Semaphore(64));
  }

  private <T> T ask(Supplier<T> call) {
    places.acquireUninterruptibly();
    try {
      return call.get();
    } finally {
      places.release();
    }
  }

  private void run(Runnable call) {
    places.acquireUninterruptibly();
    try {
      call.run();
    } finally {
      places.release();
    }
  }

  @Override
  public Storage allocate(int rows, int columns, Precision precision) {
    return inner.allocate(rows, columns, precision);
  }

  @Override
  public void multiply(double alpha, Matrix a, Matrix b, double beta, Matrix c) {
    run(() -> inner.multiply(alpha, a, b, beta, c));
  }

  @Override
  public void square(double alpha, Matrix a, double beta, Matrix c) {
    run(() -> inner.square(alpha, a, beta, c));
  }

  @Override
  public void multiplyTriangular(double alpha, Matrix t, Matrix b) {
    run(() -> inner.multiplyTriangular(alpha, t, b));
  }

  @Override
  public void solveTriangular(Matrix t, Matrix b) {
    run(() -> inner.solveTriangular(t, b));
  }

  @Override
  public boolean cholesky(Matrix a) {
    return ask(() -> inner.cholesky(a));
  }

  @Override
  public void invertTriangular(Matrix l) {
    run(() -> inner.invertTriangular(l));
  }

  @Override
  public void squareTriangular(Matrix l) {
    run(() -> inner.squareTriangular(l));
  }

  @Override
  public double[] times(Matrix a, double[] x) {
    return ask(() -> inner.times(a, x));
  }

  @Override
  public double[] symmetricTimes(Matrix a, double[] x) {
    return ask(() -> inner.symmetricTimes(a, x));
  }

  @Override
  public double[] triangularTimes(Matrix t, double[] x) {
    return ask(() -> inner.triangularTimes(t, x));
  }
}
