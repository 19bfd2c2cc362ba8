package io.cavity.inference.dense;

import io.cavity.ConvergenceException;
import io.cavity.inference.Method;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisFeatures;
import io.cavity.inference.basis.Triangles;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Kernels;
import io.cavity.kernel.matrix.Gram;
import io.cavity.likelihood.Probit;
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
 * the common noise v. That leaves an ordinary perceptron in weight space. Its probit stands in for
 * any likelihood of that width.
 *
 * @param cavity the guess at λ
 * @param weights the guess at a
 */
record Sketch(double[] cavity, double[] weights) {
  /** Smaller tables lose more than they gain. */
  static final int LEAST_ROWS = 1000;

  private static final int RANK = 128;
  private static final Solver ROUGH = new Solver(new Tap(), new SolverLimits(Method.TAP, 0.3, 50));

  /** Keeps repeated rows from making K_MM singular, as a share of its largest entry. */
  private static final double RIDGE = 1e-8;

  static Optional<Sketch> of(
      Algebra algebra, Covariance covariance, double[][] rows, double[] labels, double noise) {
    double[][] spread = new double[RANK][];
    Arrays.setAll(spread, m -> rows[(int) ((long) m * rows.length / RANK)]);
    try (Gram gram = new Gram(algebra, covariance, spread);
        Matrix root = algebra.matrix(RANK, RANK)) {
      gram.fill(root, 0);
      root.addToDiagonal(RIDGE * Vectors.maxAbs(gram.diagonal()));
      if (!algebra.cholesky(root)) {
        return Optional.empty();
      }
      Basis basis = new Basis(covariance, spread, Triangles.of(root));
      try (BasisFeatures features = new BasisFeatures(algebra, basis);
          BasisFeatures.Block block = features.of(rows)) {
        return solve(algebra, block.features().toColumns(), block.missed(), labels, noise);
      }
    }
  }

  private static Optional<Sketch> solve(
      Algebra algebra, double[][] features, double[] missed, double[] labels, double noise) {
    int n = labels.length;
    double[] shrink = Vectors.of(n, i -> Math.sqrt(noise / (noise + missed[i])));
    Arrays.setAll(features, i -> Vectors.times(shrink[i], features[i]));
    try (Prior perceptron =
        new WeightSpacePrior(algebra, Covariance.of(Kernels.perceptron(), 1, 1, 0), features)) {
      Solution solution = ROUGH.solve(perceptron, labels, new Probit(noise, 0));
      double[] cavity = solution.leftOut().variances();
      return Optional.of(
          new Sketch(
              Vectors.of(n, i -> missed[i] + cavity[i] / (shrink[i] * shrink[i])),
              Vectors.of(n, i -> shrink[i] * solution.weights()[i])));
    } catch (ConvergenceException noHelp) {
      return Optional.empty();
    }
  }
}
