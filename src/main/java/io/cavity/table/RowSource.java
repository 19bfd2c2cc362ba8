package io.cavity.table;

import org.jspecify.annotations.Nullable;

/** A file format: it gives rows of cells, and leaves titles, headers and types to its reader. */
interface RowSource extends AutoCloseable {
  /** The next row, blank or not; null at the end. */
  @Nullable Row next();

  /**
   * The decimal mark to assume for 1.234 if no cell settles it, or {@link NumberText#UNKNOWN_MARK}.
   */
  char usualDecimalMark();

  @Override
  void close();
}
