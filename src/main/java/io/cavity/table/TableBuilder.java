package io.cavity.table;

import io.cavity.InputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Makes a {@link Table} from typed columns in memory, which it copies. Not thread-safe. */
public final class TableBuilder {
  private final Origin origin;
  private final List<Column> columns = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  /** Every column must have {@code rowCount} cells. Messages call the table {@code source}. */
  public TableBuilder(String source, int rowCount) {
    origin = Origin.inMemory(source, rowCount);
  }

  /** Adds a column of finite numbers, in which NaN is a missing cell. */
  public TableBuilder numbers(String name, double[] values) {
    Column column = column(name, Cells.of(values.clone()), values.length, false);
    for (int row = 0; row < values.length; row++) {
      if (Double.isInfinite(values[row])) {
        throw new InputException(
            column.place(row) + ": the number is infinite. Use NaN for a missing cell.");
      }
    }
    return add(column);
  }

  /** Adds a column that is text even where it looks like numbers. Only a blank is missing. */
  public TableBuilder texts(String name, List<String> texts) {
    return add(column(name, CellsBuilder.of(texts), texts.size(), true));
  }

  /** Adds a column whose cells are read as those of a file are, such as 2024-01-31 or NA. */
  public TableBuilder cells(String name, List<String> cells) {
    return add(column(name, CellsBuilder.of(cells), cells.size(), false));
  }

  public Table build() {
    return new Table(origin, columns, List.of());
  }

  private Column column(String name, Cells cells, int size, boolean isText) {
    if (size != origin.rowCount()) {
      throw new InputException(
          "Column "
              + Words.quote(name)
              + " has "
              + Words.count(size, "cell")
              + ", but "
              + origin.source()
              + " has "
              + Words.count(origin.rowCount(), "row")
              + ".");
    }
    return new Column(name, Column.Naming.GIVEN, cells, origin, Missing.USUAL, isText);
  }

  private TableBuilder add(Column column) {
    if (!names.add(column.name())) {
      throw new InputException(
          "Two columns of " + origin.source() + " are named " + Words.quote(column.name()) + ".");
    }
    columns.add(column);
    return this;
  }
}
