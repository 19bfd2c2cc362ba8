package io.cavity.linalg;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * ‖T x‖² for many vectors x in single precision, each rounded the same way whatever the others are.
 * BLAS may add up in another order at the edges of a block, which would show in the seventh digit.
 * So blocks come in just two widths, and only those of their lanes are used that gave the same bits
 * for one trial vector.
 */
public final class Lanes {
  private static final int NARROW = 8;

  /** Room for 256 vectors and two edges. */
  private static final int WIDE = 272;

  /** So many narrow blocks take less time than a wide one. */
  private static final int MOST_NARROW = 6;

  /** Writes one of the vectors. */
  @FunctionalInterface
  public interface Source {
    void write(int vector, double[] into);
  }

  private final Algebra algebra;
  private final Matrix triangle;
  private final int[] narrow;
  private final int[] wide;

  private Lanes(Algebra algebra, Matrix triangle) {
    this.algebra = algebra;
    this.triangle = triangle;
    double[] trial = new SplittableRandom(0).doubles(triangle.rows(), -1, 1).toArray();
    Source same = (vector, into) -> System.arraycopy(trial, 0, into, 0, trial.length);
    double[] few = block(NARROW, IntStream.range(0, NARROW).toArray(), same, 0);
    double[] many = block(WIDE, IntStream.range(0, WIDE).toArray(), same, 0);
    narrow = IntStream.range(0, NARROW).filter(lane -> few[lane] == few[0]).toArray();
    wide = IntStream.range(0, WIDE).filter(lane -> many[lane] == few[0]).toArray();
  }

  /** Empty if so few lanes agree on this processor that double precision is as quick. */
  public static Optional<Lanes> of(Algebra algebra, Matrix triangle) {
    return Optional.of(new Lanes(algebra, triangle)).filter(lanes -> lanes.wide.length > WIDE / 2);
  }

  public double[] squares(int count, Source vectors) {
    double[] all = new double[count];
    for (int done = 0; done < count; ) {
      boolean isFew = count - done <= MOST_NARROW * narrow.length;
      int[] lanes = isFew ? narrow : wide;
      int[] used = Arrays.copyOf(lanes, Math.min(lanes.length, count - done));
      double[] sums = block(isFew ? NARROW : WIDE, used, vectors, done);
      for (int lane : used) {
        all[done++] = sums[lane];
      }
    }
    return all;
  }

  /** The vectors are the rows of the block, since BLAS treats those most evenly. */
  private double[] block(int width, int[] lanes, Source vectors, int first) {
    int size = triangle.rows();
    double[][] columns = new double[size][width];
    double[] vector = new double[size];
    for (int j = 0; j < lanes.length; j++) {
      vectors.write(first + j, vector);
      scatter(vector, lanes[j], columns);
    }
    double[] sums = new double[width];
    try (Matrix block = algebra.matrix(width, size, triangle.precision())) {
      IntStream.range(0, size).forEach(p -> block.write(p, 0, columns[p]));
      algebra.multiplyTriangularWhole(triangle, block.transpose());
      for (int p = 0; p < size; p++) {
        block.read(p, 0, columns[0]);
        addSquares(columns[0], sums);
      }
    }
    return sums;
  }

  private static void scatter(double[] vector, int lane, double[][] columns) {
    for (int p = 0; p < vector.length; p++) {
      columns[p][lane] = vector[p];
    }
  }

  private static void addSquares(double[] x, double[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += x[i] * x[i];
    }
  }
}
