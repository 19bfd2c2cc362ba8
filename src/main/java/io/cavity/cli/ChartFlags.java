package io.cavity.cli;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.pages.Shown;
import io.cavity.pages.TheoryResult;
import io.cavity.report.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a result with one main table and one main chart is delivered. */
final class ChartFlags {
  @Mixin ReportFlags reporting = new ReportFlags();

  @Option(names = "--csv", order = 10, description = "Print the table as CSV, at full precision.")
  boolean csv;

  @Option(
      names = "--plot",
      order = 12,
      paramLabel = "FILE",
      description = "Also draw the chart, as .svg or .png.")
  @Writes(Writes.Kind.CHART)
  @Nullable Path plot;

  void check() {
    if (csv && reporting.json) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "{csv} and {json} both print to standard output. Choose one.");
    }
    if (plot != null) {
      Pictures.requireFormat("{plot}", plot);
    }
  }

  /** What did converge is delivered, and then the exit status says that the rest did not. */
  void deliver(TheoryResult result, Console console) throws IOException {
    console.warn(result.notices());
    deliver(result.shown(), console);
    List<String> failures = result.failures();
    if (!failures.isEmpty()) {
      throw new ConvergenceException(
          Code.NOT_CONVERGED,
          "No convergence at %s%s. Those rows are marked.",
          String.join(", ", failures.stream().limit(5).toList()),
          failures.size() > 5 ? " and " + (failures.size() - 5) + " more" : "");
    }
  }

  /** The results are printed first, so that a file that fails does not lose them. */
  void deliver(Shown shown, Console console) throws IOException {
    if (csv) {
      console.print(shown.csv());
      reporting.save(shown);
    } else {
      reporting.deliver(shown, console);
    }
    if (plot != null) {
      shown.plot(plot);
    }
  }
}
