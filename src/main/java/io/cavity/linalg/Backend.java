package io.cavity.linalg;

import java.util.Locale;

/** Which library does the dense algebra. Results agree to rounding. */
public enum Backend {
  /** OpenBLAS where it loads, otherwise EJML. */
  AUTO,
  /** Native code, with matrices outside the Java heap. */
  OPENBLAS,
  /** Pure Java, several times slower, with matrices on the heap. */
  EJML;

  /** The name in options, output and model files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
