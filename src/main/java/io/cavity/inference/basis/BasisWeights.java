package io.cavity.inference.basis;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.Optional;

/**
 * The Gaussian weights of one field on the features of a basis.
 *
 * @param mean μ
 * @param covariance the lower triangle of Σ
 */
public record BasisWeights(double[] mean, double[][] covariance, double logEvidence) {
  /** The most that rounding can have taken from Σ, whose prior is I. */
  private static final double MOST_ROUNDING = 1e-7;

  /**
   * U, where U Uᵀ = Σ. Without noise Σ is singular, and rounding may take it below that: then as
   * much is given back. The caller closes it.
   */
  Optional<Matrix> root(Algebra algebra) {
    for (double lift = 0; lift <= MOST_ROUNDING; lift = Math.max(1e-16, 10 * lift)) {
      Matrix root = Triangles.matrix(algebra, covariance);
      root.addToDiagonal(lift);
      if (algebra.cholesky(root)) {
        return Optional.of(root);
      }
      root.close();
    }
    return Optional.empty();
  }

  /** From the triangle R⁻¹, where R Rᵀ = Σ⁻¹. */
  public static BasisWeights of(
      Algebra algebra, double[] mean, double[][] inverseRoot, double logEvidence) {
    try (Matrix covariance = Triangles.matrix(algebra, inverseRoot)) {
      algebra.squareTriangular(covariance);
      return new BasisWeights(mean, Triangles.of(covariance), logEvidence);
    }
  }
}
