package io.cavity.inference.basis;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The features F of all rows, held in blocks, with a column for each row. Threads may share one.
 */
public final class StoredFeatures implements AutoCloseable {
  /** Products are added up in double precision from block to block. */
  private static final int BLOCK = 512;

  /** A row of less τ ‖f‖² adds nothing to A, and would make slow subnormal products. */
  private static final double NEGLIGIBLE = 1e-9;

  /** What the features explain of each row's prior variance, ‖f‖². */
  final double[] explained;

  /** What they miss of it. */
  final double[] missed;

  private final Algebra algebra;

  private final Matrix matrix;

  public StoredFeatures(Algebra algebra, Basis basis, double[][] rows, Precision precision) {
    this.algebra = algebra;

    explained = new double[rows.length];
    missed = new double[rows.length];
    matrix = algebra.matrix(basis.size(), rows.length, precision);
    try (BasisFeatures features = new BasisFeatures(algebra, basis)) {
      Workers.Run run = (from, to) -> store(features, Arrays.copyOfRange(rows, from, to), from);
      algebra.workers().forEachRun(rows.length, BLOCK, run);
    } catch (RuntimeException e) {
      matrix.close();
      throw e;
    }
  }

  private void store(BasisFeatures features, double[][] rows, int first) {
    try (BasisFeatures.Block block = features.of(rows)) {
      block.features().copyTo(matrix.columns(first, first + rows.length));
      System.arraycopy(block.explained(), 0, explained, first, rows.length);
      System.arraycopy(block.missed(), 0, missed, first, rows.length);
    }
  }

  /** M. */
  int size() {
    return matrix.rows();
  }

  /** The field f·w at each row. */
  double[] fields(double[] weights) {
    return algebra.times(matrix.transpose(), weights);
  }

  /** Σ a_i f_i. */
  double[] sum(double[] a) {
    Workers.Reading<double[]> run =
        (from, to) -> algebra.times(matrix.columns(from, to), Arrays.copyOfRange(a, from, to));
    return algebra.workers().sumOverRuns(a.length, 2 * BLOCK, run);
  }

  /** R⁻¹, where R Rᵀ = I + Σ τ f fᵀ and no τ is negative. The caller closes it. */
  Optional<Matrix> inverseRoot(double[] precisions) {
    int[] chosen =
        IntStream.range(0, precisions.length)
            .filter(i -> precisions[i] * explained[i] > NEGLIGIBLE)
            .toArray();
    Matrix root = algebra.zeros(size(), size(), matrix.precision());
    root.addToDiagonal(1);
    try (Matrix block = algebra.matrix(size(), 2 * BLOCK, matrix.precision())) {
      for (int from = 0; from < chosen.length; from += block.columns()) {
        int[] some =
            Arrays.copyOfRange(chosen, from, Math.min(chosen.length, from + block.columns()));
        algebra.square(1, gather(some, i -> Math.sqrt(precisions[i]), block), 1, root);
      }
    }
    if (!algebra.cholesky(root)) {
      root.close();
      return Optional.empty();
    }
    algebra.invertTriangular(root);
    return Optional.of(root);
  }

  /** ‖R⁻¹f‖² for each row. */
  double[] variances(Matrix inverseRoot) {
    Workers.Reading<double[]> run = (from, to) -> variances(inverseRoot, matrix.columns(from, to));
    return Vectors.join(
        algebra.workers().mapRuns(matrix.columns(), 2 * BLOCK, run).toArray(double[][]::new));
  }

  private double[] variances(Matrix inverseRoot, Matrix some) {

    try (Matrix block = algebra.matrix(size(), some.columns(), matrix.precision())) {
      for (int j = 0; j < some.columns(); j++) {
        algebra.copyColumn(1, some, j, block, j);
      }
      algebra.multiplyTriangular(1, inverseRoot, block);
      return algebra.columnSquares(block);
    }
  }

  private Matrix gather(int[] rows, IntToDoubleFunction factor, Matrix into) {
    for (int j = 0; j < rows.length; j++) {
      algebra.copyColumn(factor.applyAsDouble(rows[j]), matrix, rows[j], into, j);
    }
    return into.columns(0, rows.length);
  }

  @Override
  public void close() {
    matrix.close();
  }
}
