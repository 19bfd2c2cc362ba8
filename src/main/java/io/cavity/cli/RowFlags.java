package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Place;
import io.cavity.io.WholeFile;
import io.cavity.pages.PredictionRows.Format;
import io.cavity.pages.RowLayout;
import io.cavity.report.RowWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How predicted rows are delivered. */
final class RowFlags {
  @Option(names = "--out", paramLabel = "FILE", description = "Write here, not to standard output.")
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

  RowLayout layout(Optional<String> id, OptionalDouble interval, boolean novelty) {
    return new RowLayout(id, kept, only, interval, novelty);
  }

  void deliver(RowWriter.Rows rows, Console console) throws IOException {
    if (out == null) {
      rows.writeTo((json ? Format.JSON : Format.CSV).to(console.out()));
      console.out().flush();
      if (!json && console.hasSpeltControls()) {
        console.warn(
            List.of(
                Notice.of(
                    Code.NOT_SHOWN,
                    "Control characters in names were spelt out. {out} and {json} keep them as they are.")));
      }
    } else if (!json) {
      RowWriter.save(out, rows);
    } else if (RowWriter.isParquet(out)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{out} %s asks for Parquet, and {json} for JSON. Give one of them.",
          Place.in(out));
    } else {
      WholeFile.write(out, text -> rows.writeTo(Format.JSON.to(text)));
    }
  }
}
