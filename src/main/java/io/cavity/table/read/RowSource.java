package io.cavity.table.read;

import io.cavity.table.cell.Column;
import io.cavity.table.cell.RowPlaces;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** A file format: it gives rows of cells, and leaves titles, headers and types to its reader. */
interface RowSource {
  /**
   * A column as its file declares it.
   *
   * @param name empty if it has none
   * @param isText whether the file says that the cells are words, whatever they look like
   */
  record Heading(String name, boolean isText) {}

  /** The next row, blank or not; null at the end. */
  @Nullable Row next();

  /** The columns, if the format declares them; every row is then data. Otherwise empty. */
  default List<Heading> headings() {
    return List.of();
  }

  /** What {@link Row#line} counts. */
  default RowPlaces.Unit unit() {
    return RowPlaces.Unit.LINE;
  }

  /** The weight of the last row given, in a format that has weights. */
  default OptionalDouble weight() {
    return OptionalDouble.empty();
  }

  /** As {@link BlockSource#keep}. */
  default void keep(List<String> columns) {}

  /** Adds what the format knows of a block's column besides its cells. */
  default Column completed(int position, Column column) {
    return column;
  }
}
