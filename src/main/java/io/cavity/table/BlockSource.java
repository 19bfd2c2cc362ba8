package io.cavity.table;

import java.util.List;

/** A file, as one block of columns after another. */
interface BlockSource extends AutoCloseable {
  /** Further rows, within both limits unless a single row is past them. */
  List<Column> read(int rowLimit, long cellLimit);

  /** Whether the last row has been read. */
  boolean finished();

  @Override
  void close();
}
