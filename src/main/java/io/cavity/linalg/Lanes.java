package io.cavity.linalg;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * ‖T x‖² for vectors x in single precision, each rounded the same way whatever the others are. Many
 * vectors go to BLAS as the rows of a block. It may add up in another order at the edges, which
 * would show in the seventh digit. So only those lanes of a block are used that gave, in a trial,
 * the bits that one vector gets alone.
 */
public final class Lanes {
  /** Products are added up over so many columns at a time, which BLAS does not cut in two. */
  private static final int BAND = 256;

  /** Room for 256 vectors and two edges, and the least width that has no edge of its own. */
  private static final int WIDE = 272;

  private static final int NARROW = 8;

  /** The columns that Java takes in one pass. */
  private static final int AT_ONCE = 4;

  /** Writes one of the vectors. */
  @FunctionalInterface
  public interface Source {
    void write(int vector, double[] into);
  }

  private final Algebra algebra;
  private final Matrix triangle;
  private final int size;
  private final boolean isJavaAlike;
  private final int[] lanes;

  private Lanes(Algebra algebra, Matrix triangle, boolean isJavaAlike) {
    this.algebra = algebra;
    this.triangle = triangle;
    this.isJavaAlike = isJavaAlike;
    size = triangle.rows();
    double[] trial = new SplittableRandom(0).doubles(size, -1, 1).toArray();
    Source same = (vector, into) -> System.arraycopy(trial, 0, into, 0, size);
    double expected = alone(same, 0);
    double[] found = block(WIDE, IntStream.range(0, WIDE).toArray(), same, 0);
    lanes = IntStream.range(0, WIDE).filter(lane -> found[lane] == expected).toArray();
  }

  /**
   * For a native triangle in single precision, just above whose diagonal it writes zeros. Empty if
   * too few lanes agree on this processor. A corner is tried first, because on one without fused
   * multiplication Java is very slow.
   */
  public static Optional<Lanes> of(Algebra algebra, Matrix triangle) {
    double[] zeros = new double[BAND];
    for (int q = 1; q < triangle.rows(); q++) {
      triangle.rows(q - q % BAND, q).write(q, 0, zeros);
    }
    Matrix corner = triangle.square(0, Math.min(BAND / 2, triangle.rows()));
    return Stream.of(true, false)
        .filter(inJava -> new Lanes(algebra, corner, inJava).areEnough())
        .map(inJava -> new Lanes(algebra, triangle, inJava))
        .filter(Lanes::areEnough)
        .findFirst();
  }

  private boolean areEnough() {
    return lanes.length > WIDE / 2;
  }

  public double[] squares(int count, Source vectors) {
    double[] all = new double[count];
    int done = 0;
    for (int few = isJavaAlike ? 24 : 6; count - done > few; ) {
      int[] used = Arrays.copyOf(lanes, Math.min(lanes.length, count - done));
      double[] sums = block(WIDE, used, vectors, done);
      for (int lane : used) {
        all[done++] = sums[lane];
      }
    }
    for (; done < count; done++) {
      all[done] = alone(vectors, done);
    }
    return all;
  }

  /** Java reads T just once, where BLAS would first copy it. */
  private double alone(Source vectors, int vector) {
    if (!isJavaAlike) {
      return block(NARROW, new int[1], vectors, vector)[0];
    }
    double[] own = new double[size];
    vectors.write(vector, own);
    double[] x = Arrays.copyOf(own, size + AT_ONCE);
    NativeStorage storage = (NativeStorage) triangle.storage();
    float[][] columns = new float[AT_ONCE][size];
    float[] product = new float[size];
    for (int from = 0; from < size; from += BAND) {
      float[] band = new float[size];
      for (int q = from; q < Math.min(from + BAND, size); q += AT_ONCE) {
        for (int k = 0; k < AT_ONCE && q + k < size; k++) {
          storage.read(triangle.top() + q, triangle.left() + q + k, columns[k], q, size - q);
        }
        addColumns(columns, x, q, band);
      }
      for (int p = from; p < size; p++) {
        product[p] += band[p];
      }
    }
    double sum = 0;
    for (double entry : product) {
      sum += entry * entry;
    }
    return sum;
  }

  private static void addColumns(float[][] columns, double[] x, int q, float[] sums) {
    float[] a = columns[0];
    float[] b = columns[1];
    float[] c = columns[2];
    float[] d = columns[3];
    float xa = (float) x[q];
    float xb = (float) x[q + 1];
    float xc = (float) x[q + 2];
    float xd = (float) x[q + 3];
    for (int p = q; p < sums.length; p++) {
      sums[p] =
          Math.fma(xd, d[p], Math.fma(xc, c[p], Math.fma(xb, b[p], Math.fma(xa, a[p], sums[p]))));
    }
  }

  private double[] block(int width, int[] used, Source vectors, int first) {
    double[] sums = new double[width];
    try (Matrix block = gather(width, used, vectors, first);
        Matrix product = algebra.matrix(width, size, Precision.SINGLE)) {
      for (int from = 0; from < size; from += BAND) {
        // The upper half of a band's top square is nearly all zeros.
        int middle = Math.min(from + BAND / 2, size);
        addBand(block, from, middle, product.columns(0, middle), from);
        addBand(block, from, Math.min(from + BAND, size), product, middle);
      }
      double[] entries = new double[width];
      for (int p = 0; p < size; p++) {
        product.read(p, 0, entries);
        addSquares(entries, sums);
      }
    }
    return sums;
  }

  /** Adds what some columns of T give to the entries of a product from one on. */
  private void addBand(Matrix block, int from, int to, Matrix product, int top) {
    int end = product.columns();
    if (top < end) {
      Matrix band = triangle.rows(top, end).columns(from, to).transpose();
      algebra.multiplyWhole(
          block.columns(from, to), band, from == 0 ? 0 : 1, product.columns(top, end));
    }
  }

  private Matrix gather(int width, int[] used, Source vectors, int first) {
    float[][] columns = new float[size][width];
    double[] vector = new double[size];
    for (int j = 0; j < used.length; j++) {
      vectors.write(first + j, vector);
      scatter(vector, used[j], columns);
    }
    Matrix block = algebra.matrix(width, size, Precision.SINGLE);
    IntStream.range(0, size)
        .forEach(p -> ((NativeStorage) block.storage()).write(0, p, columns[p], width));
    return block;
  }

  private static void scatter(double[] vector, int lane, float[][] columns) {
    for (int p = 0; p < vector.length; p++) {
      columns[p][lane] = (float) vector[p];
    }
  }

  private static void addSquares(double[] x, double[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += x[i] * x[i];
    }
  }
}
