package io.cavity.cli;

import io.cavity.InputException;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.pages.FitResult;
import io.cavity.table.Encoder;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "fit", description = "Fit a classifier to a table, and print a summary.")
final class FitCommand implements Action {
  private final Console console;

  @Parameters(paramLabel = "TRAIN", description = "The labelled table; - is standard input.")
  Path train = Path.of("");

  @Option(
      names = "--test",
      order = 1,
      paramLabel = "FILE",
      description = "A labelled table to measure the error on.")
  @Nullable Path test;

  @Option(names = "--out", order = 2, paramLabel = "MODEL", description = "Save the model here.")
  @Nullable Path out;

  @Option(names = "--exact-loo", order = 3, description = "Also refit without each row in turn.")
  boolean exactLoo;

  @Option(names = "--timings", order = 4, description = "Also print the seconds taken.")
  boolean timings;

  @Option(
      names = "--report",
      order = 5,
      paramLabel = "FILE",
      description = "Also write an HTML report.")
  @Nullable Path report;

  @Mixin SummaryFlags summary = new SummaryFlags();
  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin MachineFlags machine = new MachineFlags();

  FitCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() throws IOException {
    Trainer trainer = machine.applyTo(modelFlags.trainer(), console);
    if (report != null) {
      Outputs.require("--report", report, train, test);
      if (out != null
          && out.toAbsolutePath().normalize().equals(report.toAbsolutePath().normalize())) {
        throw new InputException("--out and --report both name " + out + ". Give two files.");
      }
    }
    if (out != null) {
      Outputs.require("--out", out, train, test);
    }
    long started = System.nanoTime();
    Table table = Tables.read(train, reading.options());
    Table testTable = test == null ? null : readTest(test, table, trainer.schema());
    long read = System.nanoTime();
    Classifier model = trainer.fit(table);
    long fitted = System.nanoTime();
    console.warn(model.warnings());

    FitResult result = FitResult.of(model).withSuspects(summary.suspects);
    if (testTable != null) {
      Assessment assessment = model.test(testTable);
      console.warn(assessment.predictions().warnings());
      result = result.withTest(assessment);
    }
    if (timings) {
      long tested = System.nanoTime();
      result =
          result.withSeconds(
              new FitResult.Seconds(
                  (read - started) / 1e9, (fitted - read) / 1e9, (tested - fitted) / 1e9));
    }
    if (exactLoo) {
      result = result.withExactLeaveOneOut(model.exactLeaveOneOut(console.progress()));
    }
    String text = summary.json ? result.json() + "\n" : result.text();
    if (out != null) {
      model.save(out);
    }
    console.out().write(text);
    console.out().flush();
    if (report != null) {
      result.report(table).save(report);
    }
  }

  /** A test table that does not match is refused now, rather than after a long fit. */
  private Table readTest(Path file, Table training, Schema schema) {
    Table table = Tables.read(file, reading.options());
    Encoder encoder = Encoding.fit(training, schema, repeatedByTheFit -> {}).encoder();
    encoder.inputs(table);
    encoder.labels(table);
    return table;
  }
}
