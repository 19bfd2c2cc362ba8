package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;

/**
 * Follows the fixed point while the hyperparameters move, with one round of the equations at each
 * of their values.
 */
public interface Tracker {
  /** The rows that it sees. */
  Observations observations();

  /** The slopes at the present sites, which it then renews. The evidence has no solutions. */
  Inference.Evidence step(Covariance covariance, Likelihood likelihood);
}
