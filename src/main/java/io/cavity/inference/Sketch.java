package io.cavity.inference;

import io.cavity.ConvergenceException;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.kernel.Kernels;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Optional;

/**
 * A first guess at TAP's solution, in O(n M²), which saves two or three factors of a cold start.
 *
 * <p>K is replaced by its low-rank part FᵀF through M evenly spread rows. What that misses of each
 * K_ii is counted as more noise d_i, and shrinking the row's features by √(v/(v + d_i)) restores
 * the common noise v. That leaves an ordinary perceptron in weight space.
 *
 * @param cavity λ
 * @param weights a
 */
record Sketch(double[] cavity, double[] weights) {
  /** Smaller tables lose more than they gain. */
  static final int LEAST_ROWS = 1000;

  private static final int RANK = 128;
  private static final Solver ROUGH = new Solver(Method.TAP, 0.3, 50);

  /** Keeps repeated rows from making K_MM singular, as a share of its largest entry. */
  private static final double RIDGE = 1e-8;

  static Optional<Sketch> of(
      Algebra algebra,
      Gram gram,
      double[][] rows,
      double[] variances,
      double[] labels,
      double noise) {
    return features(algebra, gram, rows).flatMap(f -> solve(algebra, f, variances, labels, noise));
  }

  /** f = L⁻¹k_M(x) for each row, where L Lᵀ = K_MM. */
  private static Optional<double[][]> features(Algebra algebra, Gram gram, double[][] rows) {
    double[][] basis = new double[RANK][];
    Arrays.setAll(basis, m -> rows[(int) ((long) m * rows.length / RANK)]);
    try (Gram onBasis = gram.on(basis);
        Matrix root = algebra.matrix(RANK, RANK);
        Matrix features = algebra.matrix(RANK, rows.length)) {
      onBasis.fill(root, 0);
      root.addToDiagonal(RIDGE * Vectors.maxAbs(onBasis.diagonal()));
      if (!algebra.cholesky(root)) {
        return Optional.empty();
      }
      onBasis.cross(gram, features);
      algebra.solveTriangular(root, features);
      double[][] byRow = new double[rows.length][RANK];
      for (int i = 0; i < rows.length; i++) {
        features.read(i, 0, byRow[i]);
      }
      return Optional.of(byRow);
    }
  }

  private static Optional<Sketch> solve(
      Algebra algebra, double[][] features, double[] variances, double[] labels, double noise) {
    int n = labels.length;
    double[] missed =
        Vectors.of(n, i -> Math.max(0, variances[i] - Vectors.dot(features[i], features[i])));
    double[] shrink = Vectors.of(n, i -> Math.sqrt(noise / (noise + missed[i])));
    Arrays.setAll(features, i -> Vectors.times(shrink[i], features[i]));
    try (Prior perceptron =
        new WeightSpacePrior(algebra, Covariance.of(Kernels.perceptron(), 1, 1, 0), features)) {
      Solution solution = ROUGH.solve(perceptron, labels, new Likelihood(noise, 0));
      double[] cavity = LeaveOneOut.estimate(solution).variances();
      return Optional.of(
          new Sketch(
              Vectors.of(n, i -> missed[i] + cavity[i] / (shrink[i] * shrink[i])),
              Vectors.of(n, i -> shrink[i] * solution.weights()[i])));
    } catch (ConvergenceException noHelp) {
      return Optional.empty();
    }
  }
}
