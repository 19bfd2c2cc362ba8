package io.cavity.report;

import io.cavity.io.Libraries;
import io.cavity.io.OutputColumn;
import io.cavity.io.WholeFile;
import io.cavity.io.parquet.ParquetOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The forms in which a table is saved. A file's name says which. */
public enum RowFormat {
  CSV("csv"),
  TSV("tsv|tab"),
  JSON("json"),
  JSON_LINES("jsonl|ndjson"),
  PARQUET("parquet");

  private final String extensions;

  RowFormat(String extensions) {
    this.extensions = extensions;
  }

  /** The one that a file's name promises, if any. */
  public static Optional<RowFormat> promisedBy(Object file) {
    return Stream.of(values())
        .filter(format -> file.toString().matches("(?is).*\\.(" + format.extensions + ")"))
        .findFirst();
  }

  /** What a file of this format holds. */
  public WholeFile.Bytes bytes(RowWriter.Rows rows) {
    return this == PARQUET
        ? bytes ->
            rows.writeTo(
                columns ->
                    Libraries.parquet(() -> new ParquetLines(new ParquetOutput(bytes, columns))))
        : WholeFile.utf8(out -> rows.writeTo(columns -> text(out, columns)));
  }

  private RowWriter text(Writer out, List<OutputColumn> columns) throws IOException {
    List<String> names = columns.stream().map(OutputColumn::name).toList();
    return switch (this) {
      case JSON -> new JsonRows(out, names, JsonRows.Form.FILE);
      case JSON_LINES -> new JsonRows(out, names, JsonRows.Form.LINES);
      default -> new CsvRows(out, names, this == TSV ? '\t' : ',');
    };
  }
}
