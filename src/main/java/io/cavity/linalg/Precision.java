package io.cavity.linalg;

/** How a matrix stores its numbers. Single precision halves both memory and time. */
public enum Precision {
  SINGLE,
  DOUBLE;

  public int bytes() {
    return this == SINGLE ? Float.BYTES : Double.BYTES;
  }
}
