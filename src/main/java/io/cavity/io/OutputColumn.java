package io.cavity.io;

import java.util.Optional;

/**
 * A column of a table that is written for programs.
 *
 * @param copied the type in which Parquet is to hold it, if it is copied from a Parquet file
 */
public record OutputColumn(String name, Kind kind, Optional<StoredColumn.Type> copied) {
  public OutputColumn(String name, Kind kind) {
    this(name, kind, Optional.empty());
  }

  /** What its cells are. */
  public enum Kind {
    TEXT,
    WHOLE,
    REAL
  }
}
