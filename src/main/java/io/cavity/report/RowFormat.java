package io.cavity.report;

import io.cavity.io.Libraries;
import io.cavity.io.OutputColumn;
import io.cavity.io.WholeFile;
import io.cavity.io.parquet.ParquetOutput;
import java.io.Writer;
import java.nio.file.Path;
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

  /** The one that a file's name promises, or else CSV. */
  public static RowFormat of(Path file) {
    return promisedBy(file).orElse(CSV);
  }

  /** {@code {"rows": [{...}, ...], "warnings": [...], "notices": [...]}}, for standard output. */
  public static RowWriter.Opener printedJson(Writer out) {
    return columns -> new JsonRows(out, names(columns), JsonRows.Form.PRINTED);
  }

  /** What a file of this format holds. */
  public WholeFile.Bytes bytes(RowWriter.Rows rows) {
    return this == PARQUET
        ? bytes ->
            rows.writeTo(
                columns ->
                    Libraries.parquet(() -> new ParquetLines(new ParquetOutput(bytes, columns))))
        : WholeFile.utf8(out -> rows.writeTo(to(out)));
  }

  /** Of any format but Parquet, which is no text. */
  public RowWriter.Opener to(Writer out) {
    return columns ->
        switch (this) {
          case JSON -> new JsonRows(out, names(columns), JsonRows.Form.FILE);
          case JSON_LINES -> new JsonRows(out, names(columns), JsonRows.Form.LINES);
          default -> new CsvRows(out, names(columns), this == TSV ? '\t' : ',');
        };
  }

  private static List<String> names(List<OutputColumn> columns) {
    return columns.stream().map(OutputColumn::name).toList();
  }
}
