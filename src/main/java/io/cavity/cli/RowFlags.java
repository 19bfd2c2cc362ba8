package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.WholeFile;
import io.cavity.pages.RowLayout;
import io.cavity.report.RowFormat;
import io.cavity.report.RowWriter;
import io.cavity.targets.Asked;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How predicted rows are delivered. */
final class RowFlags {
  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write here, as CSV, or as a name in .tsv, .json, .jsonl or .parquet asks.")
  @Writes(Writes.Kind.ROWS)
  @Nullable Path out;

  @Option(names = "--json", description = "Write one JSON object instead.")
  boolean json;

  @Option(
      names = "--keep",
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns of the table to copy through.")
  List<String> kept = new ArrayList<>();

  @Option(
      names = "--columns",
      paramLabel = "NAME",
      split = ",",
      description = "Write only these, in this order.")
  List<String> only = new ArrayList<>();

  RowLayout layout(Optional<String> id, Asked asked, boolean novelty) {
    return new RowLayout(id, kept, only, asked, novelty);
  }

  void deliver(RowWriter.Rows rows, Console console) throws IOException {
    if (out == null) {
      rows.writeTo(json ? RowFormat.printedJson(console.out()) : RowFormat.CSV.to(console.out()));
      console.out().flush();
      if (!json && console.hasSpeltControls()) {
        console.warn(
            List.of(
                Notice.of(
                    Code.NOT_SHOWN,
                    "Control characters in names were spelt out. {out} and {json} keep them as they are.")));
      }
      return;
    }
    RowFormat format = RowFormat.promisedBy(out).orElse(json ? RowFormat.JSON : RowFormat.CSV);
    if (json && format != RowFormat.JSON && format != RowFormat.JSON_LINES) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{out} %s asks for %s, and {json} for JSON. Give one of them.",
          Place.in(out),
          format == RowFormat.PARQUET ? "Parquet" : format);
    }
    WholeFile.writeBytes(out, format.bytes(rows));
  }
}
