package io.cavity.cli;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.io.WholeFile;
import io.cavity.pages.PredictionRows.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How predicted rows are delivered. */
final class RowFlags {
  @Option(names = "--out", paramLabel = "FILE", description = "Write here, not to standard output.")
  @Writes(Writes.Kind.RESULT)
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
      if (!json && console.hasSpeltControls()) {
        console.warn(
            List.of(
                Notice.of(
                    Code.NOT_SHOWN,
                    "Control characters in names were spelt out. {out} and {json} keep them as they are.")));
      }
    } else {
      WholeFile.write(out, rows);
    }
  }
}
