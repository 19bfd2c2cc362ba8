package io.cavity.theory.olm.simulation;

import java.util.Locale;

/** How the system's levels are drawn. */
public enum Sampler {
  /** Enumeration up to n = 12, and order statistics beyond. */
  AUTO,
  /** All 2ⁿ of them, one by one. */
  ENUMERATE,
  /** The top 1,024 exactly, and the rest by their density. */
  ORDER;

  /** The name in options and output. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
