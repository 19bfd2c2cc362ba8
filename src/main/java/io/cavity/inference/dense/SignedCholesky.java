package io.cavity.inference.dense;

import io.cavity.inference.Rounding;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Blocks;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * J + S K S = L J Lᵀ, with S = diag √|τ| and J = diag(sign τ), so that R = S L⁻ᵀ J L⁻¹ S.
 *
 * <p>Rows with τ &lt; 0 are put last. The others then have an ordinary Cholesky factor, and so has
 * the negated Schur complement of the last, exactly when the posterior has positive variances.
 *
 * @param order the row at each position of L
 * @param positives how many positions have τ &gt; 0
 * @param roots √|τ| at each position
 */
record SignedCholesky(int[] order, int positives, double[] roots, Matrix lower) {
  static final int COLUMNS_PER_TASK = 128;

  /** Factors into {@code lower}; empty if the posterior would have a negative variance. */
  static Optional<SignedCholesky> of(Algebra algebra, Matrix k, double[] precisions, Matrix lower) {
    Precision digits = lower.precision();
    int n = precisions.length;
    double floor = Rounding.leastPrecision(digits);
    double[] floors = Vectors.of(n, i -> k.get(i, i) > 0 ? floor / k.get(i, i) : floor);
    int[] positive = IntStream.range(0, n).filter(i -> !(precisions[i] < -floors[i])).toArray();
    IntStream negative = IntStream.range(0, n).filter(i -> precisions[i] < -floors[i]);
    int[] order = IntStream.concat(Arrays.stream(positive), negative).toArray();
    double[] roots =
        Vectors.of(n, p -> Math.sqrt(Math.max(Math.abs(precisions[order[p]]), floors[order[p]])));
    SignedCholesky result = new SignedCholesky(order, positive.length, roots, lower);
    Workers.Run run = (from, to) -> result.fill(k, Rounding.lift(digits), from, to);
    algebra.workers().forEachRun(n, COLUMNS_PER_TASK, run);
    return result.factor(algebra) ? Optional.of(result) : Optional.empty();
  }

  int size() {
    return order.length;
  }

  double sign(int position) {
    return position < positives ? 1 : -1;
  }

  /** Writes columns of J + S K S, with the block of negative rows negated. */
  private void fill(Matrix k, double lift, int from, int to) {
    double[] source = new double[size()];
    double[] column = new double[size()];
    for (int q = from; q < to; q++) {
      int j = order[q];
      k.read(j, j, source);
      for (int p = positives; p < size() && order[p] < j; p++) {
        source[order[p]] = k.get(j, order[p]);
      }
      double scale = sign(q) * roots[q];
      double least = lift * source[j];
      if (positives == size()) {
        scale(scale, roots, source, least, q, column);
      } else {
        for (int p = q; p < size(); p++) {
          column[p] = scale * roots[p] * (source[order[p]] + least);
        }
      }
      column[q] += 1;
      lower.write(q, q, column);
    }
  }

  /** The same for rows in their own order, in a loop that is compiled to vector instructions. */
  private static void scale(
      double scale, double[] roots, double[] k, double least, int from, double[] into) {
    for (int p = from; p < into.length; p++) {
      into[p] = scale * roots[p] * (k[p] + least);
    }
  }

  private boolean factor(Algebra algebra) {
    Blocks blocks = Blocks.at(positives, lower);
    if (!algebra.cholesky(blocks.first())) {
      return false;
    }
    algebra.solveTriangular(blocks.first(), blocks.below().transpose());
    if (positives > 0) {
      algebra.square(1, blocks.below(), 1, blocks.second());
    }
    return algebra.cholesky(blocks.second());
  }

  /** Σ J_p x_p² over positions from {@code first} on. */
  double signedSquares(double[] x, int first) {
    int cut = Math.max(first, positives);
    return Vectors.sumOfSquares(x, first, cut) - Vectors.sumOfSquares(x, cut, size());
  }
}
