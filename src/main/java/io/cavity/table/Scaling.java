package io.cavity.table;

/** What is done to numeric inputs before the kernel sees them. */
public enum Scaling {
  /** Subtract the training mean and divide by the training deviation. */
  STANDARD,
  /** Pass numbers on unchanged. */
  NONE
}
