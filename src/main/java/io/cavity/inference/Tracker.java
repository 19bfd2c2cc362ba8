package io.cavity.inference;

/**
 * Follows the fixed point while the hyperparameters move, with one round of the equations at each
 * of their values.
 */
public interface Tracker {
  /** The rows that it sees. */
  Observations observations();

  /**
   * The slopes at the present sites, which it then renews. The evidence has no solutions.
   *
   * @param rows how many of the first rows take part, no fewer than before. One that joins has its
   *     say from the next step on.
   */
  Inference.Evidence step(GaussianProcess process, int rows);
}
