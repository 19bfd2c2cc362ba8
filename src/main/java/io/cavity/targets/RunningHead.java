package io.cavity.targets;

import io.cavity.Notice;
import io.cavity.table.Encoding;
import java.util.List;
import java.util.function.Supplier;

/** A head that learns with its fields, one row at a time. Not thread-safe. */
public interface RunningHead {
  /**
   * Teaches the fields one row, whose label was read under this encoding.
   *
   * @return the row as it was predicted before that
   */
  Answers learn(
      Encoding encoding, double[] inputs, Truth label, double weight, Supplier<RowName> name);

  /** How many rows have been learnt. */
  int rows();

  /** Of each row so far, as predicted before its label was learnt. */
  Scores scores();

  /** The head as it is now, with what there is to say of the labels so far. */
  Head snapshot(Encoding encoding, List<Notice> notices);
}
