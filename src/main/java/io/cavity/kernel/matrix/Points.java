package io.cavity.kernel.matrix;

import io.cavity.kernel.CovarianceFunction;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rows as one term of a kernel sees them. What matrix products need is made when first asked for.
 */
public final class Points implements AutoCloseable {
  private final Algebra algebra;
  private final double[][] points;
  private final Lazy<double[]> norms;
  private @Nullable Matrix matrix;

  Points(Algebra algebra, CovarianceFunction function, double[][] rows, double[] centre) {
    this.algebra = algebra;
    points = new double[rows.length][];
    Arrays.setAll(
        points,
        i ->
            function.transform(function.isStationary() ? Vectors.minus(rows[i], centre) : rows[i]));
    norms = new Lazy<>(() -> Vectors.of(points.length, i -> Vectors.dot(points[i], points[i])));
  }

  public int count() {
    return points.length;
  }

  public double[] get(int row) {
    return points[row];
  }

  /** ‖u‖² for each point. */
  double[] norms() {
    return norms.get();
  }

  /** With a column for each point. */
  synchronized Matrix matrix() {
    if (matrix == null) {
      matrix = algebra.matrixOfColumns(points[0].length, points);
    }
    return matrix;
  }

  @Override
  public synchronized void close() {
    if (matrix != null) {
      matrix.close();
    }
  }
}
