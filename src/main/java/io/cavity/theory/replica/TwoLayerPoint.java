package io.cavity.theory.replica;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The two-layer theory at one α.
 *
 * @param solution empty if the equations did not converge
 */
public record TwoLayerPoint(double alpha, int iterations, Optional<Solution> solution) {
  /**
   * A saddle point. Rows of a matrix are units, and the columns of m are spikes.
   *
   * @param errorRate of sign ŷ, where the labels are ±1
   * @param replicon Λ, which must be below 1
   * @param jumps whether an example's minimiser jumps as its fields move, which makes the true Λ
   *     infinite
   * @param quadratureError how far one step on a finer quadrature moves the order parameters
   */
  public record Solution(
      double[][] m,
      double[][] q,
      double[][] chi,
      double[][] mHat,
      double[][] qHat,
      double[][] chiHat,
      double[] a,
      double[] b,
      OptionalDouble errorRate,
      double testLoss,
      double trainLoss,
      double freeEnergy,
      double replicon,
      boolean jumps,
      double quadratureError) {
    /** Whether replica symmetry holds. Otherwise the solution is only an approximation. */
    public boolean isStable() {
      return replicon < 1 && !jumps;
    }
  }
}
