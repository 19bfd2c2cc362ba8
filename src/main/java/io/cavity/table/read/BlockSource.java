package io.cavity.table.read;

import io.cavity.table.cell.Column;
import java.util.List;

/** A file, as one block of columns after another. */
public interface BlockSource {
  /** Further rows, within both limits unless a single row is past them. */
  List<Column> read(int rowLimit, long cellLimit);

  /** Whether the last row has been read. */
  boolean finished();

  /** Lets go of what it has opened itself. */
  default void close() {}

  /** Those of these columns that a typed file has will bring their stored values. */
  default void keep(List<String> columns) {}
}
