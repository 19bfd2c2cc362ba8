package io.cavity.table.read;

import io.cavity.table.cell.Column;
import java.util.List;

/** A file, as one block of columns after another. */
public interface BlockSource {
  /** Further rows, within both limits unless a single row is past them. None at the end. */
  List<Column> read(int rowLimit, long cellLimit);

  /** Those of these columns that a typed file has will bring their stored values. */
  default void keep(List<String> columns) {}
}
