package io.cavity.table;

import java.util.Locale;

/** One input column, as the encoding turns it into numbers. */
public interface Feature {
  /** Internal: what a column's cells are. */
  enum Type {
    NUMBER,
    CATEGORY,
    BOOLEAN,
    DATE
  }

  /** The column's name in the training table. */
  String column();

  /** How many adjacent numbers of the encoded row this column fills; at least 1. */
  int width();

  /** One of "number", "category", "boolean" and "date". */
  String kind();

  /** Internal: the {@link #kind}, for programs. */
  default Type type() {
    return Type.valueOf(kind().toUpperCase(Locale.ROOT));
  }

  /** A short line for people, such as "mean 3.57, deviation 3.36". */
  String description();
}
