package io.cavity.inference.sparse;

import io.cavity.inference.basis.Triangles;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Anderson;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Optional;

/**
 * Weights N(μ, A⁻¹), given by what the labels add to the prior: b = A μ and A − I, {@link Packed}.
 *
 * @param root the triangle R, where A = R Rᵀ
 * @param inverseRoot R⁻¹
 * @param whitenedMean Rᵀμ = R⁻¹b
 * @param mean the mean μ
 */
record GaussianWeights(
    double[] natural,
    double[][] root,
    double[][] inverseRoot,
    double[] whitenedMean,
    double[] mean) {

  /** Empty unless A is positive definite. */
  static Optional<GaussianWeights> of(Algebra algebra, double[] natural, int size) {
    try (Matrix a = Packed.matrix(algebra, natural, size)) {
      a.addToDiagonal(1);
      if (!algebra.cholesky(a)) {
        return Optional.empty();
      }
      double[][] root = Triangles.of(a);
      algebra.invertTriangular(a);
      double[] whitened = algebra.triangularTimes(a, Arrays.copyOf(natural, size));
      double[] mean = algebra.triangularTimes(a.transpose(), whitened);
      return Optional.of(new GaussianWeights(natural, root, Triangles.of(a), whitened, mean));
    }
  }

  /** The Kullback–Leibler divergence from the prior. */
  double divergence() {
    double trace =
        Arrays.stream(inverseRoot).mapToDouble(column -> Vectors.dot(column, column)).sum();
    return (Vectors.dot(mean, mean) + trace - mean.length) / 2
        + Vectors.sum(mean.length, j -> Math.log(root[j][0]));
  }

  /**
   * Where a sweep's Σ g u and S = Σ τ u uᵀ lead, with f = R u: to Σ ν f and Σ τ f fᵀ. The residual
   * is the way there in units of the posterior's own width.
   */
  Anderson.Point step(Algebra algebra, double[] sums) {
    int size = mean.length;
    double[] pull = Arrays.copyOf(sums, size);
    try (Matrix r = Triangles.matrix(algebra, root);
        Matrix inverse = Triangles.matrix(algebra, inverseRoot);
        Matrix s = Packed.matrix(algebra, sums, size);
        Matrix excess = Packed.matrix(algebra, sums, size)) {
      double[] shift =
          algebra.triangularTimes(
              r, Vectors.plus(pull, 1, algebra.symmetricTimes(s, whitenedMean)));
      algebra.multiplyTriangular(1, r, s);
      algebra.multiplyTriangular(1, r, s.transpose());
      algebra.square(1, inverse, 1, excess); // R⁻¹(I + R S Rᵀ) R⁻ᵀ − I
      excess.addToDiagonal(-1);
      return new Anderson.Point(
          Packed.of(shift, s),
          Packed.of(Vectors.minus(pull, algebra.triangularTimes(inverse, mean)), excess));
    }
  }

  WhitenedWeights whitened(int field) {
    return new WhitenedWeights(field, inverseRoot, whitenedMean);
  }
}
