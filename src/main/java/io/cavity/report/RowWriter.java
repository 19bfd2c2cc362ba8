package io.cavity.report;

import io.cavity.Notice;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import io.cavity.io.WholeFile;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;

/** Writes a table for programs to read, a row at a time. Cells are texts and numbers. */
public interface RowWriter {
  static RowWriter csv(Writer out, List<String> columns) {
    return new CsvRows(out, columns, ',');
  }

  /** {@code {"rows": [{...}, ...], "warnings": [...], "notices": [...]}}. */
  static RowWriter json(Writer out, List<String> columns) throws IOException {
    return new JsonRows(out, columns, JsonRows.Form.PRINTED);
  }

  /** Starts a table, once its columns are known. */
  interface Opener {
    RowWriter open(List<OutputColumn> columns) throws IOException;

    static Opener csv(Writer out) {
      return columns -> RowWriter.csv(out, columns.stream().map(OutputColumn::name).toList());
    }

    static Opener json(Writer out) {
      return columns -> RowWriter.json(out, columns.stream().map(OutputColumn::name).toList());
    }
  }

  /** A whole table, from its opening to its finish. */
  interface Rows {
    void writeTo(Opener opener) throws IOException;
  }

  /** What a file of this name holds: the format that it promises, or else CSV. */
  static WholeFile.Bytes bytes(Path file, Rows rows) {
    return RowFormat.promisedBy(file).orElse(RowFormat.CSV).bytes(rows);
  }

  /** Writes those whole or not at all. */
  static void save(Path file, Rows rows) {
    WholeFile.writeBytes(file, bytes(file, rows));
  }

  void row(List<Json> cells) throws IOException;

  /** Ends the table, and leaves the writer open. */
  default void finish() throws IOException {
    finish(List.of());
  }

  /** The same. JSON gives the notices after the rows, and CSV has no place for them. */
  void finish(List<Notice> notices) throws IOException;
}
