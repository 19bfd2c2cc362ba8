package io.cavity.table.read;

import io.cavity.table.cell.NumberText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file format: it gives rows of cells, and leaves titles, headers and types to its reader. */
interface RowSource {
  /** The next row, blank or not; null at the end. */
  @Nullable Row next();

  /**
   * The decimal mark to assume for 1.234 if no cell settles it, or {@link NumberText#UNKNOWN_MARK}.
   */
  default char usualDecimalMark() {
    return '.';
  }

  /** The columns, if the format declares them; every row is then data. Otherwise empty. */
  default List<Heading> headings() {
    return List.of();
  }

  /** What {@link Row#line} counts. */
  default String unit() {
    return "line";
  }

  /** The weight of the last row given, in a format that declares its columns. */
  default double weight() {
    return 1;
  }

  /** Whether an empty line between two records is one too, as an empty row of a sheet is. */
  default boolean hasEmptyRecords() {
    return false;
  }

  /** Lets go of what it has opened itself. */
  default void close() {}
}
