package io.cavity.table;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.table.cell.Cells;
import io.cavity.table.cell.CellsBuilder;
import io.cavity.table.cell.Column;
import io.cavity.table.cell.Missing;
import io.cavity.table.cell.RowPlaces;
import io.cavity.table.read.Dialect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a {@link Table} from typed columns in memory, which it copies. Not thread-safe. */
public final class TableBuilder {
  private final RowPlaces places;
  private Column.Naming naming;
  private final List<Column> columns = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  /** Every column must have {@code rowCount} cells. Messages call the table {@code source}. */
  public TableBuilder(String source, int rowCount) {
    this(source, rowCount, Column.Naming.GIVEN);
  }

  private TableBuilder(String source, int rowCount, Column.Naming naming) {
    this.places = RowPlaces.inMemory(source, rowCount);
    this.naming = naming;
  }

  /** For columns x1, x2 and so on, which match by position. */
  public static TableBuilder unnamed(String source, int rowCount) {
    return new TableBuilder(source, rowCount, Column.Naming.POSITION);
  }

  /** The columns that are added from now on match by name, as a label beside unnamed inputs may. */
  public TableBuilder named() {
    naming = Column.Naming.GIVEN;
    return this;
  }

  /** Adds a column of finite numbers, in which NaN is a missing cell. */
  public TableBuilder numbers(String name, double[] values) {
    places.requireSize(name, values.length);
    for (int row = 0; row < values.length; row++) {
      if (Double.isInfinite(values[row])) {
        String template = "%s: the number is infinite. Use NaN for a missing cell.";
        throw new InputException(Code.BAD_CELL, template, places.place(row).column(name));
      }
    }
    return add(name, Cells.of(values.clone()), false);
  }

  /** Adds a column that is text even where it looks like numbers. Only a blank is missing. */
  public TableBuilder texts(String name, List<String> texts) {
    return add(name, CellsBuilder.of(texts), true);
  }

  /** Adds a column whose cells are read as those of a file are, such as 2024-01-31 or NA. */
  public TableBuilder cells(String name, List<String> cells) {
    return add(name, CellsBuilder.of(cells), false);
  }

  public Table build() {
    return new Table(places, columns, List.of(), Dialect.NONE, Weighing.USUAL);
  }

  private TableBuilder add(String name, Cells cells, boolean isText) {
    places.requireSize(name, cells.values().length);
    if (!names.add(name)) {
      String template = "Two columns of %s are named %s.";
      throw new InputException(Code.REPEATED_COLUMN, template, places.source(), Place.quote(name));
    }
    columns.add(new Column(name, naming, cells, places, Missing.USUAL, isText));
    return this;
  }
}
