package io.cavity.table;

/** What {@code Encoding.grownBy} has added to a row. */
public interface Growth {
  /** A row of the previous encoding with zeros in the new places; itself if there are none. */
  double[] widen(double[] oldRow);
}
