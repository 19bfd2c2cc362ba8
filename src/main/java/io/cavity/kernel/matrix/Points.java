package io.cavity.kernel.matrix;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import io.cavity.text.Postings;
import org.jspecify.annotations.Nullable;

/**
 * Rows as one term of a kernel sees them. What a panel needs of them is made when first asked for.
 */
public final class Points implements AutoCloseable {
  /** So many points stay in the cache while their numbers are gathered. */
  private static final int BLOCK = 32;

  private final Algebra algebra;
  private final double[][] points;
  private final int width;
  private final Lazy<double[]> norms;
  private final Lazy<double[][]> byNumber = new Lazy<>(this::transposed);
  private final Lazy<Postings> postings = new Lazy<>(() -> new Postings(count(), this::get));
  private @Nullable Matrix matrix;

  /** Of each point, so many numbers from the first count in norms and products. */
  public Points(Algebra algebra, double[][] points, int width) {
    this.algebra = algebra;
    this.points = points;
    this.width = width;
    double[] origin = new double[width];
    norms =
        new Lazy<>(
            () ->
                Vectors.of(points.length, i -> Vectors.squaredDistance(points[i], origin, width)));
  }

  public int count() {
    return points.length;
  }

  public double[] get(int row) {
    return points[row];
  }

  /** For each number that does not count in products, its value at every point. */
  public double[][] byNumber() {
    return byNumber.get();
  }

  private double[][] transposed() {
    double[][] numbers = new double[points[0].length - width][points.length];
    for (int first = 0; first < points.length; first += BLOCK) {
      for (int c = 0; c < numbers.length; c++) {
        gather(width + c, first, numbers[c]);
      }
    }
    return numbers;
  }

  private void gather(int c, int first, double[] into) {
    for (int i = first; i < Math.min(first + BLOCK, points.length); i++) {
      into[i] = points[i][c];
    }
  }

  /** Where the points are weighed texts. */
  public Postings postings() {
    return postings.get();
  }

  public int width() {
    return width;
  }

  /** ‖u‖² for each point. */
  public double[] norms() {
    return norms.get();
  }

  /** With a column for each point. */
  public synchronized Matrix matrix() {
    if (matrix == null) {
      matrix = algebra.matrixOfColumns(width, points);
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
