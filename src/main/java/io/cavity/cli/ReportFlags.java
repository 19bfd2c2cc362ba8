package io.cavity.cli;

import io.cavity.pages.Shown;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a table of results is delivered. */
final class ReportFlags {
  @Option(names = "--json", order = 10, description = "Print one JSON object, at full precision.")
  boolean json;

  @Option(
      names = "--report",
      order = 11,
      paramLabel = "FILE",
      description = "Also write an HTML report.")
  @Writes(Writes.Kind.REPORT)
  @Nullable Path report;

  /** The results are printed first, so that a report that fails does not lose them. */
  void deliver(Shown shown, Console console) throws IOException {
    console.print(json ? shown.json() + "\n" : shown.page().text());
    save(shown);
  }

  void save(Shown shown) {
    if (report != null) {
      shown.page().save(report);
    }
  }
}
