package io.cavity.io.parquet;

/** A value that is sound, but that no cell can hold. The message follows the column's name. */
public final class UnfitValue extends Exception {
  UnfitValue(String message) {
    super(message);
  }
}
