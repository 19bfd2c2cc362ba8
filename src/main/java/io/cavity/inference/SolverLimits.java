package io.cavity.inference;

import io.cavity.numerics.Vectors;

/**
 * When a method's solver stops.
 *
 * @param tolerance how far a probability may be from its value at the fixed point
 * @param maxIterations a limit on TAP's rounds, sparse sweeps, or the other methods' Newton steps
 */
public record SolverLimits(Method method, double tolerance, int maxIterations) {
  public SolverLimits withTolerance(double other) {
    return new SolverLimits(method, other, maxIterations);
  }

  /**
   * The share of the way to the tolerance that is done at this error, if errors fall evenly from
   * about 1.
   */
  public double progressAt(double error) {
    return Vectors.clamp(Math.log(error / 3) / Math.log(Math.min(1, tolerance) / 3), 0, 1);
  }
}
