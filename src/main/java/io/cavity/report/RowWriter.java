package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import java.io.IOException;
import java.util.List;

/** Writes a table for programs to read, a row at a time. Cells are texts and numbers. */
public interface RowWriter {
  /** Starts a table, once its columns are known. */
  interface Opener {
    RowWriter open(List<OutputColumn> columns) throws IOException;
  }

  /** A whole table, from its opening to its finish. */
  interface Rows {
    void writeTo(Opener opener) throws IOException;
  }

  void row(List<Json> cells) throws IOException;

  /** Ends the table, and leaves the writer open. */
  default void finish() throws IOException {
    finish(List.of());
  }

  /** The same. JSON gives the notices after the rows, and CSV has no place for them. */
  void finish(List<Notice> notices) throws IOException;
}
