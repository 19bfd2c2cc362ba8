package io.cavity.kernel;

import io.cavity.InputException;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.linalg.Matrix;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** What every kernel must satisfy, as one call for a plug-in's own tests. */
public final class KernelContract {
  private static final int ROWS = 70;

  private final Algebra algebra = Algebra.of(Backend.EJML, 1);
  private final Kernel kernel;
  private final double[][] rows;
  private final double[] lengthScales;

  private KernelContract(Kernel kernel, int columns, Random random) {
    this.kernel = kernel;
    rows = new double[ROWS][columns];
    for (int i = 2; i < ROWS; i++) { // two zero rows come first
      for (int c = 0; c < columns; c++) {
        rows[i][c] = random.nextGaussian();
      }
    }
    rows[3] = rows[2].clone();
    lengthScales = random.doubles(columns, 0.7, 2.5).toArray();
  }

  /**
   * Checks, on seeded rows with repeats and zeros among them, that the kernel is finite, symmetric
   * and positive semi-definite, that whole matrices agree with single pairs, and that its
   * derivatives agree with finite differences.
   *
   * @throws InputException naming the first fault
   */
  public static void check(Kernel kernel) {
    Random random = new Random(0);
    for (int columns : new int[] {1, 2, 5}) {
      KernelContract contract = new KernelContract(kernel, columns, random);
      Validity.require(contract.algebra, contract.covariance(), contract.rows);
      contract.checkMatrix();
      contract.checkSlopes();
    }
  }

  private Covariance covariance() {
    return new Covariance(
        KernelFormula.of(kernel), List.of(new Covariance.Term(lengthScales, 1)), 0);
  }

  private double pair(int i, int j, double[] scales) {
    double[] u = new double[scales.length];
    double[] v = new double[scales.length];
    for (int c = 0; c < scales.length; c++) {
      u[c] = rows[i][c] / scales[c];
      v[c] = rows[j][c] / scales[c];
    }
    return kernel.value(u, v);
  }

  private void checkMatrix() {
    try (Gram gram = new Gram(algebra, covariance(), rows);
        Matrix k = algebra.matrix(ROWS, ROWS)) {
      gram.fill(k, 0);
      for (int i = 0; i < ROWS; i++) {
        for (int j = 0; j <= i; j++) {
          requireClose(
              pair(j, i, lengthScales), pair(i, j, lengthScales), 1e-9, "its mirror image");
          requireClose(k.get(i, j), pair(i, j, lengthScales), 1e-7, "its two-point form");
        }
      }
    }
  }

  private void checkSlopes() {
    try (Gram gram = new Gram(algebra, covariance(), rows)) {
      Slopes slopes = gram.slopes((j, into) -> Arrays.setAll(into, i -> weight(i, j)));
      for (int c = 0; c < lengthScales.length; c++) {
        double step = 1e-5;
        double difference = (halfTrace(c, step) - halfTrace(c, -step)) / (2 * step);
        requireClose(slopes.lengthScales()[0][c], difference, 1e-4, "a finite difference");
      }
    }
  }

  /** ½ tr(W K), with one ln ℓ moved. */
  private double halfTrace(int column, double shift) {
    double[] scales = lengthScales.clone();
    scales[column] *= Math.exp(shift);
    double sum = 0;
    for (int i = 0; i < ROWS; i++) {
      for (int j = 0; j < ROWS; j++) {
        sum += weight(i, j) * pair(i, j, scales) / 2;
      }
    }
    return sum;
  }

  private static double weight(int i, int j) {
    return Math.cos(1.0 + i * j + i + j);
  }

  private void requireClose(double actual, double expected, double tolerance, String witness) {
    if (!(Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)))) {
      throw Validity.invalid(
          kernel, "it gives %s where %s gives %s".formatted(actual, witness, expected));
    }
  }
}
