package io.cavity.cli;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.report.Figures;
import io.cavity.report.Page;
import io.cavity.report.Pictures;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command whose result has one main table and one main chart. */
abstract class ChartCommand implements Action {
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

  abstract Page compute(Console console);

  @Override
  public final void run(Console console) throws IOException {
    if (csv && reporting.json) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "{csv} and {json} both print to standard output. Choose one.");
    }
    if (plot != null) {
      Pictures.requireFormat("{plot}", plot);
    }
    Page page = compute(console);
    reporting.deliver(page, csv ? page.csv() : reporting.text(page), console);
    if (plot != null) {
      page.plot(plot);
    }
    // What did converge has been delivered, and the exit status says that the rest did not.
    if (!page.failures().isEmpty()) {
      throw new ConvergenceException(
          Code.NOT_CONVERGED,
          "No convergence at %s. Those rows are marked.",
          Figures.firstFew(page.failures()));
    }
  }
}
