package io.cavity.table.encoding;

import io.cavity.io.Json;
import io.cavity.table.cell.Column;
import java.util.Locale;

/** One input column, as the encoding turns it into numbers. */
public interface Feature {
  /** What a column's cells are. */
  enum Type {
    NUMBER,
    CATEGORY,
    BOOLEAN,
    DATE,
    TEXT
  }

  /** The column's name in the training table. */
  String column();

  /** How many adjacent numbers of the encoded row this column fills; at least 1. */
  int width();

  Type type();

  /** The {@link #type}, for people. */
  default String kind() {
    return type().name().toLowerCase(Locale.ROOT);
  }

  /** A short line for people, such as "mean 3.57, deviation 3.36". */
  String description();

  /** Fills {@link #width} numbers of each row, starting at {@code offset}. They are zero before. */
  void encode(Column cells, double[][] rows, int offset, CellTallies tallies);

  /** Whether every training row has the same encoding. */
  boolean isConstant();

  /** Whether its first number is a quantity, along which rows lie in order. */
  default boolean isQuantity() {
    return type() == Type.NUMBER || type() == Type.DATE;
  }

  /** The quantity that its first number stands for. */
  default double quantity(double encoded) {
    return encoded;
  }

  /** The cell that these numbers of its own stand for, as a person would write it. */
  String spell(double[] numbers);

  /** The mean of one of its numbers over the training rows; NaN where that is not kept. */
  double mean(int number);

  /** The deviation of the same. */
  double deviation(int number);

  Json toJson();

  default Json.Fields jsonOfType(String type) {
    return Json.object().put("column", column()).put("type", type);
  }
}
