package io.cavity.cli;

import io.cavity.io.JsonText;
import io.cavity.pages.Shown;
import io.cavity.report.Page;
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

  String text(Page page) {
    return json ? JsonText.of(page.json()) + "\n" : page.text();
  }

  void deliver(Shown shown, Console console) throws IOException {
    deliver(shown.page(), text(shown.page()), console);
  }

  /** The text is printed first, so that a file that fails does not lose it. */
  void deliver(Page page, String text, Console console) throws IOException {
    console.warn(page.notices());
    console.print(text);
    if (report != null) {
      page.save(report);
    }
  }
}
