package io.cavity.table.read;

import io.cavity.table.cell.Column;
import java.util.List;

/** A file, as one block of columns after another. */
public interface BlockSource {
  /** Further rows, within both limits unless a single row is past them. */
  List<Column> read(int rowLimit, long cellLimit);

  /** Whether the last row has been read. */
  boolean finished();
}
