package io.cavity.cli;

import io.cavity.io.WholeFile;
import io.cavity.pages.PredictionRows.Format;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How predicted rows are delivered. */
final class RowFlags {
  @Option(names = "--out", paramLabel = "FILE", description = "Write here, not to standard output.")
  @Nullable Path out;

  @Option(names = "--json", description = "Write one JSON object instead.")
  boolean json;

  Format format() {
    return json ? Format.JSON : Format.CSV;
  }

  void deliver(WholeFile.Content rows, Console console) throws IOException {
    if (out == null) {
      rows.writeTo(console.out());
      console.out().flush();
    } else {
      WholeFile.write(out, rows);
    }
  }
}
