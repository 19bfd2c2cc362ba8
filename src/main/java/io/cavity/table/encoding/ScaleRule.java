package io.cavity.table.encoding;

/** How the scale of a quantity is fitted. */
public enum ScaleRule {
  /** Values pass unchanged, and a missing one takes the mean. */
  NONE,
  /** Standardised about the mean, which a missing value takes. */
  MEAN,
  /**
   * The same about the median, which no wild cell moves. Every column with a gap marks its gaps.
   */
  MEDIAN
}
