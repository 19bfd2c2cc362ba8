package io.cavity.table.encoding;

import io.cavity.table.cell.Column;
import io.cavity.table.cell.NameIndex;
import io.cavity.table.cell.Words;
import java.util.HashSet;
import java.util.Set;

/** Recognises columns that name the rows rather than describe them. */
final class Identifiers {
  /** With fewer rows, a real category may well differ in each. */
  private static final int ROWS_TO_JUDGE_TEXT = 10;

  private static final int ROWS_TO_JUDGE_NUMBERS = 20;
  private static final Set<String> COUNTER_NAMES =
      Set.of(
          "index",
          "idx",
          "row",
          "rowid",
          "rownames",
          "row.names",
          "row number",
          "rownumber",
          "no",
          "no.",
          "nr",
          "nr.",
          "#",
          "obs",
          "serial",
          "key",
          "unnamed: 0",
          "...1");

  private static final Set<String> POSTCODE_NAMES =
      Set.of("zip", "zipcode", "postcode", "postalcode", "plz");

  private Identifiers() {}

  /** Whether the name is id, or ends in it as in patient_id and PassengerId. */
  static boolean isIdName(String name) {
    String folded = Words.fold(name);
    if (!folded.endsWith("id")) {
      return false;
    }
    int before = name.length() - 3;
    return before < 0
        || !Character.isLetter(name.charAt(before))
        || (Character.isLowerCase(name.charAt(before)) && name.charAt(before + 1) == 'I');
  }

  /**
   * Whether a column numbers the rows. Gaps and any order are allowed, since a training table may
   * be a random part of a file.
   */
  static boolean isRunningNumber(Column column, boolean isFirst) {
    if (column.size() < 3) {
      return false;
    }
    if (isIdName(column.name())) {
      return distinctWholeNumbers(column, Double.POSITIVE_INFINITY);
    }
    return switch (column.naming()) {
      case BLANK -> distinctWholeNumbers(column, Double.POSITIVE_INFINITY);
      case GIVEN ->
          COUNTER_NAMES.contains(Words.fold(column.name()))
              && distinctWholeNumbers(column, Double.POSITIVE_INFINITY);
      case INDEX -> false;
      case POSITION ->
          isFirst
              && column.places().isFile()
              && column.size() >= ROWS_TO_JUDGE_NUMBERS
              && distinctWholeNumbers(column, 2.0 * column.size());
    };
  }

  /** Whether it has the name that pandas gives in Parquet to an index that has none. */
  static boolean isFrameIndex(Column column) {
    return column.name().matches("__index_level_\\d+__");
  }

  /** Whether a column of numbers is named as postcodes are. */
  static boolean looksLikeCodes(Column column) {
    return POSTCODE_NAMES.contains(NameIndex.fold(column.name()));
  }

  /** Whether text differs in every row, or in nine of ten. */
  static boolean isUniqueText(Column column, DistinctValues levels) {
    boolean named = isIdName(column.name()) || column.naming() == Column.Naming.BLANK;
    return levels.total() >= (named ? 2 : ROWS_TO_JUDGE_TEXT)
        && 10L * levels.size() >= 9L * levels.total();
  }

  private static boolean distinctWholeNumbers(Column column, double largest) {
    Set<String> seen = new HashSet<>();
    for (int row = 0; row < column.size(); row++) {
      double value = column.plainNumber(row);
      if (!(value >= 0 && value <= largest && value == Math.rint(value))
          || !seen.add(column.text(row))) {
        return false;
      }
    }
    return true;
  }
}
