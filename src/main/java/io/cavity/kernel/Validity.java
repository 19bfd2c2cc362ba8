package io.cavity.kernel;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.Arrays;
import java.util.List;

/** The check that a plug-in gives a covariance on the rows at hand. */
public final class Validity {
  /** An eigenvalue counts as negative below this share of the mean variance, times the rows. */
  private static final double ROUNDING = 1e-10;

  private static final int PAIRS_TO_MIRROR = 8;

  private Validity() {}

  /** Checks each plug-in in the covariance by itself, so that the one at fault can be named. */
  public static void require(Algebra algebra, Covariance covariance, double[][] rows) {
    List<Kernel> kernels = covariance.formula().kernels();
    for (int t = 0; t < kernels.size(); t++) {
      if (!(kernels.get(t) instanceof BuiltIn)) {
        requireSymmetric(covariance.terms().get(t).function(), rows);
        requireSemiDefinite(algebra, covariance.alone(t), rows);
      }
    }
  }

  private static void requireSymmetric(CovarianceFunction kernel, double[][] rows) {
    for (int i = 1; i < Math.min(rows.length, PAIRS_TO_MIRROR + 1); i++) {
      double[] u = kernel.transform(rows[i - 1]);
      double[] v = kernel.transform(rows[i]);
      double size = Math.abs(kernel.value(u, u)) + Math.abs(kernel.value(v, v));
      if (Math.abs(kernel.value(u, v) - kernel.value(v, u)) > 1e-7 * size) {
        throw invalid(kernel, "it is not symmetric");
      }
    }
  }

  private static void requireSemiDefinite(Algebra algebra, Covariance alone, double[][] rows) {
    int n = rows.length;
    Kernel kernel = alone.terms().get(0).function();
    try (Gram gram = new Gram(algebra, alone, rows);
        Matrix k = algebra.matrix(n, n)) {
      gram.fill(k, 0);
      double slack = ROUNDING * Math.abs(Arrays.stream(gram.diagonal()).sum()) + Double.MIN_NORMAL;
      double[] column = new double[n];
      for (int j = 0; j < n; j++) {
        k.read(j, j, column);
        if (!Arrays.stream(column, j, n).allMatch(Double::isFinite)) {
          throw invalid(kernel, "it gives a value that is not finite");
        }
      }
      k.addToDiagonal(slack);
      if (!algebra.cholesky(k)) {
        throw invalid(kernel, "its matrix is not positive semi-definite");
      }
    }
  }

  public static InputException invalid(Kernel kernel, String fault) {
    return new InputException(
        Code.INVALID_KERNEL,
        "The kernel '%s' is not a valid covariance on these rows: %s. Correct it, or choose another {kernel}.",
        kernel.name(),
        fault);
  }

  /** Refuses a kernel whose values reach this size. */
  public static void requireNoOverflow(Covariance covariance, double size) {
    if (!(size < 1e100)) {
      throw new InputException(
          Code.KERNEL_OVERFLOW,
          "The kernel '%s' overflows on these rows. Use {scale standard}, a longer {length-scale} or a smaller {variance}.",
          covariance.formula());
    }
  }
}
