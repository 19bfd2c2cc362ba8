package io.cavity.inference.dense;

import io.cavity.numerics.Vectors;
import org.jspecify.annotations.Nullable;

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
  static final int LEAST_PRODUCTS = 8;

  private NewtonStep plus(double t, double[] direction, double[] itsMeans, double squaredLength) {
    return new NewtonStep(
        Vectors.plus(weights, t, direction),
        Vectors.plus(means, t, itsMeans),
        Math.sqrt(decrement * decrement + squaredLength),
        false);
  }

  private NewtonStep completed() {
    return new NewtonStep(weights, means, decrement, true);
  }

  /**
   * Stops when the error is a small share of the step, or below {@code floor}.
   *
   * @param factor one at nearby precisions, to precondition the equations
   */
  static NewtonStep solve(
      Prior prior, double[] precisions, @Nullable Factor factor, double[] rightSide, double floor) {
    double[] zero = new double[rightSide.length];
    NewtonStep step = new NewtonStep(zero, zero, 0, false);
    double[] residual = rightSide;
    double[] direction = zero;
    double[] directionMeans = zero;
    double lastError = Double.POSITIVE_INFINITY;
    for (int products = 0; products < Math.max(LEAST_PRODUCTS, prior.factorCost()); products++) {
      double[] guess = factor == null ? residual : factor.solve(residual);
      double[] guessMeans = prior.times(guess);
      double error = Vectors.dot(residual, guessMeans);
      double squaredLength = step.decrement * step.decrement;
      double share = Vectors.clamp(squaredLength, 1e-4, 0.01);
      boolean small = Math.abs(error) <= Math.max(floor * floor, share * squaredLength);
      if (small || !(error > 0)) {
        // A factor's last guess is free, and settles the part of a that K cannot see.
        NewtonStep last = factor == null ? step : step.plus(1, guess, guessMeans, Math.abs(error));
        return small ? last.completed() : last;
      }
      direction = Vectors.plus(guess, error / lastError, direction);
      directionMeans = Vectors.plus(guessMeans, error / lastError, directionMeans);
      double[] image = direction.clone();
      for (int i = 0; i < image.length; i++) {
        image[i] += precisions[i] * directionMeans[i];
      }
      double curvature = Vectors.dot(directionMeans, image);
      if (!(curvature > 0)) { // no maximum lies this way, so settle for an ascent
        return products == 0 ? step.plus(1, guess, guessMeans, error) : step;
      }
      double t = error / curvature;
      step = step.plus(t, direction, directionMeans, t * error);
      residual = Vectors.plus(residual, -t, image);
      lastError = error;
    }
    return step;
  }
}
