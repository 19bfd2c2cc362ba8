package io.cavity.cli;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.pages.Shown;
import io.cavity.pages.TheoryResult;
import io.cavity.report.Chart;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a result with one main table and one main chart is delivered. */
final class CurveFlags {
  @Mixin ReportFlags reporting = new ReportFlags();

  @Option(names = "--csv", order = 10, description = "Print the table as CSV, at full precision.")
  boolean csv;

  @Option(
      names = "--plot",
      order = 12,
      paramLabel = "FILE",
      description = "Also draw the chart, as .svg or .png.")
  @Nullable Path plot;

  void check(@Nullable Path... inputs) throws IOException {
    if (csv && reporting.json) {
      throw new InputException("--csv and --json both print to standard output. Choose one.");
    }
    if (plot != null) {
      Chart.requireFormat("--plot", plot);
    }
    Outputs.requireAll(List.of("--plot", "--report"), new Path[] {plot, reporting.report}, inputs);
  }

  /** What did converge is delivered, and then the exit status says that the rest did not. */
  void deliver(TheoryResult result, Console console) throws IOException {
    console.warn(result.warnings());
    deliver(result.shown(), console);
    List<String> failures = result.failures();
    if (!failures.isEmpty()) {
      throw new ConvergenceException(
          "No convergence at %s%s. Those rows are marked."
              .formatted(
                  String.join(", ", failures.stream().limit(5).toList()),
                  failures.size() > 5 ? " and " + (failures.size() - 5) + " more" : ""));
    }
  }

  /** The results are printed first, so that a file that fails does not lose them. */
  void deliver(Shown shown, Console console) throws IOException {
    if (csv) {
      console.out().write(shown.csv());
      console.out().flush();
      if (reporting.report != null) {
        shown.page().save(reporting.report);
      }
    } else {
      reporting.deliver(shown, console);
    }
    if (plot != null) {
      shown.plot(plot);
    }
  }
}
