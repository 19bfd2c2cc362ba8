package io.cavity.inference;

import java.util.Locale;

/**
 * The mean-field approximations. They share one fixed point and differ in the cavity variance λ.
 */
public enum Method {
  /** λ is the variance at a row given all other rows. The fixed point is that of EP. */
  TAP,
  /** λ is the prior variance K_ii. */
  NAIVE,
  /** λ = 1/P_ii − v with P = (K + vI)⁻¹, which makes the evidence a lower bound. */
  ENSEMBLE;

  /** The name in options, output and model files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
