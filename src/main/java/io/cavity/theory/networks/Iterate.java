package io.cavity.theory.networks;

import io.cavity.numerics.Vectors;
import java.util.Arrays;

/** The unknowns of the mean field equations: w by unit, their covariance V, and g by example. */
record Iterate(double[][] weights, double[] covariance, double[][] slopes) {
  /** The covariance, the weights and the slopes in one vector. */
  double[] flat() {
    return Vectors.join(covariance, Vectors.join(weights), Vectors.join(slopes));
  }

  /** An iterate of this shape, with the values of a flat vector. */
  Iterate with(double[] flat) {
    int width = weights[0].length;
    return new Iterate(
        rows(flat, covariance.length, weights.length, width),
        Arrays.copyOf(flat, covariance.length),
        rows(flat, covariance.length + weights.length * width, slopes.length, weights.length));
  }

  /** For each entry of the flat vector, the size of a change that the posterior would notice. */
  double[] scales(VoteLikelihood likelihood) {
    int units = weights.length;
    int width = weights[0].length;
    double[] spreads = Vectors.of(units, k -> Math.sqrt(covariance[likelihood.diagonal(k)]));
    double[][] ofWeights =
        Vectors.rows(units, k -> Vectors.of(width, j -> Math.sqrt(width) * spreads[k]));
    double[][] ofSlopes = new double[slopes.length][];
    Arrays.fill(ofSlopes, Vectors.of(units, k -> Math.sqrt(width) / spreads[k]));

    return new Iterate(ofWeights, likelihood.outer(spreads), ofSlopes).flat();
  }

  private static double[][] rows(double[] flat, int start, int count, int length) {
    return Vectors.rows(
        count, i -> Arrays.copyOfRange(flat, start + i * length, start + (i + 1) * length));
  }
}
