package io.cavity.table;

import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.NoticeTexts;
import io.cavity.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Named columns of cells, kept as they were written. A table gives its columns no types: an {@link
 * Encoding} does. Immutable. Rows count from 0.
 */
public final class Table {
  private final Origin origin;
  private final List<Column> columns;
  private final Names names;
  private final List<String> warnings;

  Table(Origin origin, List<Column> columns, List<String> warnings) {
    this.origin = origin;
    this.columns = List.copyOf(columns);
    this.warnings = List.copyOf(warnings);
    List<String> columnNames = new ArrayList<>();
    for (Column column : columns) {
      columnNames.add(column.name());
    }
    this.names = new Names(columnNames);
  }

  /** The file's name as it was given, "standard input" or "the array". */
  public String source() {
    return origin.source();
  }

  public int rowCount() {
    return origin.rowCount();
  }

  /** In order. Without a header they are x1, x2 and so on; a blank third name is "column 3". */
  public List<String> columnNames() {
    return names.all();
  }

  /**
   * The actual name of the column that {@code name} matches.
   *
   * @throws InputException if there is none; the message lists the nearest names
   */
  public String column(String name) {
    return get(name).name();
  }

  /** The same name, or else the only one that differs just in case, spaces and underscores. */
  public Optional<String> findColumn(String name) {
    int position = names.find(name);
    return position < 0 ? Optional.empty() : Optional.of(columnNames().get(position));
  }

  /** The cell as the user wrote it, without the spaces around it. */
  public String text(int row, String column) {
    return get(column).text(row);
  }

  /** Where to look for a row in its source: "line 12" of a file, or "row 3" of an array. */
  public String place(int row) {
    return origin.place(row);
  }

  /** Internal: the source and the {@link #place} of a row. */
  public Place placeOf(int row) {
    return Place.in(source()).row(place(row));
  }

  /** These rows, in this order. Each keeps its {@link #place}. */
  public Table rows(int[] rows) {
    Origin chosen = origin.select(rows);
    List<Column> selected = new ArrayList<>();
    for (Column column : columns) {
      selected.add(
          new Column(
              column.name(),
              column.naming(),
              column.cells().select(rows),
              chosen,
              column.missing(),
              column.isText()));
    }
    return new Table(chosen, selected, warnings);
  }

  /** This table with one more column at the end, or with new cells in the column of this name. */
  public Table withColumn(String name, List<String> cells) {
    if (cells.size() != rowCount()) {
      throw new InputException(
          "Column "
              + Words.quote(name)
              + " has "
              + Words.count(cells.size(), "cell")
              + ", but "
              + source()
              + " has "
              + Words.count(rowCount(), "row")
              + ".");
    }
    Cells built = CellsBuilder.of(cells);
    List<Column> extended = new ArrayList<>(columns);
    if (names.contains(name)) {
      Column old = get(name);
      extended.set(names.find(name), new Column(name, old.naming(), built, origin, old.missing()));
    } else {
      extended.add(new Column(name, Column.Naming.GIVEN, built, origin, Missing.USUAL));
    }
    return new Table(origin, extended, warnings);
  }

  /** What the reader skipped or assumed. A block holds only the warnings that are new with it. */
  public List<String> warnings() {
    return warnings;
  }

  /** The {@link #warnings}, typed. */
  public List<Notice> notices() {
    return NoticeTexts.behind(warnings);
  }

  List<Column> columns() {
    return columns;
  }

  Column get(String name) {
    int position = names.find(name);
    if (position < 0) {
      throw noSuchColumn(name);
    }
    return columns.get(position);
  }

  InputException noSuchColumn(String name) {
    return new InputException(
        source()
            + " has no column "
            + Words.quote(name)
            + ". The nearest names are: "
            + names.nearest(name));
  }
}
