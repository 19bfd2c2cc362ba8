package io.cavity.inference.basis;

import io.cavity.inference.GaussianProcess;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.kernel.Validity;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Basis rows under a covariance, with the triangle L of K_MM = L Lᵀ.
 *
 * @param root L, by columns from the diagonal down
 */
public record Basis(Covariance covariance, double[][] rows, double[][] root)
    implements Serializable {
  /** A row is left out if the others explain all but this share of its variance. */
  private static final double REDUNDANT = 1e-10;

  /** What is left must also be this small beside the noise, unless it is lost in rounding. */
  private static final double FAINT = 1e-4;

  /** The least share of a variance that a factor can tell from rounding. */
  public static final double RESOLUTION = 1e-13;

  /** By a pivoted factor, since K_MM is often singular: each step takes the least explained row. */
  public static Basis among(GaussianProcess process, double[][] candidates) {
    Algebra algebra = process.algebra();
    Covariance covariance = process.covariance();
    Validity.require(algebra, covariance, candidates);
    int count = candidates.length;
    try (Gram gram = process.gram(candidates);
        Matrix k = gram.against(candidates);
        Matrix factor = algebra.matrix(count, count)) {
      double[] variances = gram.diagonal();
      Validity.requireNoOverflow(covariance, Vectors.maxAbs(variances));

      double[] left = variances.clone();
      double faint = FAINT * process.likelihood().noise();
      double[] negligible =
          Vectors.of(count, i -> Vectors.clamp(faint, RESOLUTION * left[i], REDUNDANT * left[i]));
      double[][] features = new double[count][count];
      List<Integer> chosen = new ArrayList<>();
      for (int pivot = pivot(left, negligible); pivot >= 0; pivot = pivot(left, negligible)) {
        int done = chosen.size();
        double[] column = new double[count];
        k.read(pivot, 0, column);
        if (done > 0) {
          double[] known = Arrays.copyOf(features[pivot], done);
          column = Vectors.minus(column, algebra.times(factor.columns(0, done), known));
        }
        column = Vectors.times(1 / Math.sqrt(left[pivot]), column);
        column[pivot] = Math.sqrt(left[pivot]);
        factor.write(done, 0, column);
        for (int i = 0; i < count; i++) {
          features[i][done] = column[i];
          left[i] = i == pivot ? 0 : left[i] - column[i] * column[i];
        }
        chosen.add(pivot);
      }
      return of(covariance, candidates, features, chosen);
    }
  }

  private static int pivot(double[] left, double[] negligible) {
    int best = -1;
    for (int i = 0; i < left.length; i++) {
      if (left[i] > Math.max(0, negligible[i]) && (best < 0 || left[i] > left[best])) {
        best = i;
      }
    }
    return best;
  }

  /** If the field is zero at every candidate, one of them stands in and gives no features. */
  private static Basis of(
      Covariance covariance, double[][] candidates, double[][] features, List<Integer> chosen) {
    if (chosen.isEmpty()) {
      return new Basis(covariance, new double[][] {candidates[0]}, new double[][] {{1}});
    }
    double[][] root = new double[chosen.size()][];
    Arrays.setAll(root, j -> Vectors.of(root.length - j, i -> features[chosen.get(i + j)][j]));
    return new Basis(
        covariance, chosen.stream().map(i -> candidates[i]).toArray(double[][]::new), root);
  }

  public int size() {
    return rows.length;
  }

  /** The diagonal of K_MM⁻¹, in O(M³): how well the other basis rows pin each one down. */
  public double[] redundancies() {
    double[][] columns = Triangles.lower(root);
    return Vectors.of(
        size(), j -> Vectors.sumOfSquares(Triangles.inverseColumn(columns, j, size()), j, size()));
  }
}
