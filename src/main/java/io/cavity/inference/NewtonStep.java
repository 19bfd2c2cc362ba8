package io.cavity.inference;

import io.cavity.numerics.Vectors;
import java.util.function.UnaryOperator;

/**
 * The solution δ of (I + diag(τ) K) δ = g − a, by conjugate gradients.
 *
 * <p>That matrix is symmetric in the inner product xᵀK y, whatever the signs of τ, and positive
 * definite just when the posterior is. So negative precisions need no special care, and every
 * partial solution leads uphill.
 *
 * @param weights δ
 * @param means K δ
 * @param decrement the step's length in posterior standard deviations. No predictive probability,
 *     at any point, moves by more than 0.4 times this.
 * @param complete whether the accuracy asked for was reached
 */
record NewtonStep(double[] weights, double[] means, double decrement, boolean complete) {
  /** The equations, with an approximate inverse of their matrix. */
  record Equations(Prior prior, double[] precisions, UnaryOperator<double[]> preconditioner) {
    /** Stops when the error is a small share of the step, or below {@code floor}. */
    NewtonStep solve(double[] rightSide, double floor, int maxProducts) {
      int n = rightSide.length;
      double[] residual = rightSide;
      double[] weights = new double[n];
      double[] means = new double[n];
      double[] direction = new double[n];
      double[] directionMeans = new double[n];
      double squaredLength = 0;
      double lastError = Double.POSITIVE_INFINITY;
      for (int products = 0; products < maxProducts; products++) {
        double[] guess = preconditioner.apply(residual);
        double[] guessMeans = prior.times(guess);
        double error = Vectors.dot(residual, guessMeans);
        double share = Math.min(0.01, Math.max(1e-4, squaredLength));
        if (Math.abs(error) <= Math.max(floor * floor, share * squaredLength)) {
          return new NewtonStep(weights, means, Math.sqrt(squaredLength), true);
        }
        if (!(error > 0)) { // rounding has spoilt the preconditioner
          break;
        }
        direction = Vectors.plus(guess, error / lastError, direction);
        directionMeans = Vectors.plus(guessMeans, error / lastError, directionMeans);
        double[] image = apply(direction, directionMeans);
        double curvature = Vectors.dot(directionMeans, image);
        if (!(curvature > 0)) { // no maximum lies this way, so take the plain ascent
          return products == 0
              ? new NewtonStep(guess, guessMeans, Math.sqrt(error), false)
              : new NewtonStep(weights, means, Math.sqrt(squaredLength), false);
        }
        double t = error / curvature;
        weights = Vectors.plus(weights, t, direction);
        means = Vectors.plus(means, t, directionMeans);
        residual = Vectors.plus(residual, -t, image);
        squaredLength += t * error;
        lastError = error;
      }
      return new NewtonStep(weights, means, Math.sqrt(squaredLength), false);
    }

    private double[] apply(double[] x, double[] means) {
      return Vectors.of(x.length, i -> x[i] + precisions[i] * means[i]);
    }
  }
}
