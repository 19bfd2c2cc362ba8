package io.cavity.table;

import io.cavity.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes tables from files and arrays. Every fault in the input is an {@link InputException}. */
public final class Tables {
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
    return TableReader.open(file, options);
  }

  /** Copies rows in which NaN is a missing cell. The columns, x1 to xd, match by position. */
  public static Table of(double[][] rows) {
    List<String> names = new ArrayList<>();
    for (int column = 1; rows.length > 0 && column <= rows[0].length; column++) {
      names.add("x" + column);
    }
    return of(names, Column.Naming.POSITION, rows);
  }

  /** Copies rows in which NaN is a missing cell. The columns match by name. */
  public static Table of(List<String> names, double[][] rows) {
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      if (!seen.add(name)) {
        throw new InputException("Two columns of the array are named " + Words.quote(name) + ".");
      }
    }
    return of(names, Column.Naming.GIVEN, rows);
  }

  private static Table of(List<String> names, Column.Naming naming, double[][] rows) {
    double[][] values = new double[names.size()][rows.length];
    for (int row = 0; row < rows.length; row++) {
      if (rows[row].length != names.size()) {
        throw new InputException(
            "the array, row "
                + (row + 1)
                + ": "
                + Words.count(rows[row].length, "number")
                + ", but the table has "
                + Words.count(names.size(), "column")
                + ".");
      }
      for (int column = 0; column < values.length; column++) {
        if (Double.isInfinite(rows[row][column])) {
          throw new InputException(
              "the array, row "
                  + (row + 1)
                  + ", column "
                  + Words.quote(names.get(column))
                  + ": the number is infinite. Use NaN for a missing cell.");
        }
        values[column][row] = rows[row][column];
      }
    }
    Origin origin = Origin.inMemory("the array", rows.length);
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < values.length; column++) {
      columns.add(
          new Column(names.get(column), naming, Cells.of(values[column]), origin, Missing.USUAL));
    }
    return new Table(origin, columns, List.of());
  }
}
