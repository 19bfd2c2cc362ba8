package io.cavity.inference.basis;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;

/**
 * The Gaussian weights of one field on the features of a basis.
 *
 * @param mean μ
 * @param covariance the lower triangle of Σ
 */
public record BasisWeights(double[] mean, double[][] covariance, double logEvidence) {
  /** From the triangle R⁻¹, where R Rᵀ = Σ⁻¹. */
  public static BasisWeights of(
      Algebra algebra, double[] mean, double[][] inverseRoot, double logEvidence) {
    try (Matrix covariance = Triangles.matrix(algebra, inverseRoot)) {
      algebra.squareTriangular(covariance);
      return new BasisWeights(mean, Triangles.of(covariance), logEvidence);
    }
  }
}
