package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Makes tables from files and arrays. Every fault in the input is an {@link InputException}. */
public final class Tables {
  private static final String ARRAY = "the array";

  private Tables() {}

  /**
   * Reads any {@link TableFormat}, gzipped or not, working out its dialect. The path "-" is
   * standard input.
   */
  public static Table read(Path file) {
    return read(file, ReadOptions.defaults());
  }

  /** As {@link #read(Path)}, with options for what the file leaves ambiguous. */
  public static Table read(Path file, ReadOptions options) {
    try (TableReader reader = open(file, options)) {
      return reader.rest();
    }
  }

  /** As {@link #read(Path, ReadOptions)}, but a block at a time. The caller closes the reader. */
  public static TableReader open(Path file, ReadOptions options) {
    return new TableReader(file, options);
  }

  /** Copies rows in which NaN is a missing cell. The columns, x1 to xd, match by position. */
  public static Table of(double[][] rows) {
    int width = rows.length == 0 ? 0 : rows[0].length;
    List<String> names = IntStream.rangeClosed(1, width).mapToObj(column -> "x" + column).toList();
    return fill(TableBuilder.unnamed(ARRAY, rows.length), names, rows);
  }

  /** Copies rows in which NaN is a missing cell. The columns match by name. */
  public static Table of(List<String> names, double[][] rows) {
    return fill(new TableBuilder(ARRAY, rows.length), names, rows);
  }

  private static Table fill(TableBuilder table, List<String> names, double[][] rows) {
    for (int row = 0; row < rows.length; row++) {
      if (rows[row].length != names.size()) {
        throw new InputException(
            Code.WRONG_CELL_COUNT,
            "%s: %s, but the table has %s.",
            Place.in(ARRAY).row("row " + (row + 1)),
            Words.count(rows[row].length, "number"),
            Words.count(names.size(), "column"));
      }
    }
    for (int c = 0; c < names.size(); c++) {
      int column = c;
      table.numbers(names.get(c), Vectors.of(rows.length, row -> rows[row][column]));
    }
    return table.build();
  }
}
