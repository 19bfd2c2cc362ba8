package io.cavity.inference.dense;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import java.util.function.UnaryOperator;

/**
 * How the cavity variances follow the site precisions, to first order and in O(n²). With Σ the
 * posterior covariance, ∂(1/λ_i)/∂τ_j = Σ_ij²/Σ_ii² for j ≠ i, and Σ_ij² = (B⁻¹)_ij²/(τ_i τ_j).
 *
 * @param inverse B⁻¹ = (I + S K S)⁻¹, for S² = diag τ
 * @param precisions those τ, all positive
 * @param variances λ at them
 */
record Response(Algebra algebra, Matrix inverse, double[] precisions, double[] variances)
    implements UnaryOperator<double[]> {
  /** The most that a first-order step may multiply a λ by. */
  private static final double MOST_GROWTH = 2;

  @Override
  public double[] apply(double[] others) {
    int n = others.length;
    double[] changes = Vectors.of(n, j -> others[j] / precisions[j] - 1);
    Workers.Reading<double[]> run = (from, to) -> squaresTimes(changes, from, to);
    double[] pushes = algebra.workers().sumOverRuns(n, SignedCholesky.COLUMNS_PER_TASK, run);
    double[] next = new double[n];
    for (int i = 0; i < n; i++) {
      double share = variances[i] * precisions[i];
      double gain = variances[i] > 0 ? (1 + share) * (1 + share) * pushes[i] / share : 0;
      next[i] = variances[i] / Math.max(1 / MOST_GROWTH, 1 + gain);
    }
    return next;
  }

  /** What some columns of the triangle add to (B⁻¹ ∘ B⁻¹) x, without its diagonal. */
  private double[] squaresTimes(double[] x, int from, int to) {
    int n = x.length;

    double[] sums = new double[n];
    double[] column = new double[n];
    for (int j = from; j < to; j++) {
      inverse.read(j, j + 1, column);
      Vectors.multiply(column, column, j + 1, column);
      sums[j] += Vectors.dot(column, x, j + 1, n);
      Vectors.add(sums, x[j], column, j + 1, n);
    }
    return sums;
  }
}
