package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.Json;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** Writes a table for programs to read, a row at a time. Cells are texts and numbers. */
public interface RowWriter {
  static RowWriter csv(Writer out, List<String> columns) {
    return new CsvRows(out, columns);
  }

  /** {@code {"rows": [{...}, ...], "warnings": [...], "notices": [...]}}. */
  static RowWriter json(Writer out, List<String> columns) throws IOException {
    return new JsonRows(out, columns);
  }

  void row(List<Json> cells) throws IOException;

  /** Ends the table, and leaves the writer open. */
  default void finish() throws IOException {
    finish(List.of());
  }

  /** The same. JSON gives the notices after the rows, and CSV has no place for them. */
  void finish(List<Notice> notices) throws IOException;
}
