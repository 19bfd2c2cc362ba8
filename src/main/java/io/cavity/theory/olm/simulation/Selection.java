package io.cavity.theory.olm.simulation;

import java.util.Locale;

/** How a trial chooses the system's state. */
public enum Selection {
  /**
   * With p(s) ∝ exp(β u_s) and β = γ (m ln 2)^(1 − 1/γ), as if the best environment were Gumbel.
   */
  GIBBS,
  /** As the s of the pair that really maximises u_s + v_t|s. */
  ARGMAX;

  /** The name in options and output. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
