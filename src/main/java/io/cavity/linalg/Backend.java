package io.cavity.linalg;

/** Which library does the dense algebra. Results agree to rounding. */
public enum Backend {
  /** OpenBLAS where it loads, otherwise EJML. */
  AUTO,
  /** Native code, with matrices outside the Java heap. */
  OPENBLAS,
  /** Pure Java, several times slower, with matrices on the heap. */
  EJML
}
