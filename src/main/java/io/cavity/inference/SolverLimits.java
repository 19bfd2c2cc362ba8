package io.cavity.inference;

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
}
