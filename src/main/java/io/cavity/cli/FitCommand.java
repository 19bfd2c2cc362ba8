package io.cavity.cli;

import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.fit.TrainingSet;
import io.cavity.model.Trainer;
import io.cavity.option.Options;
import io.cavity.pages.FitResult;
import io.cavity.pages.HeldOutRows;
import io.cavity.table.Encoder;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fit",
    description = "Fit a model to a table, and print a summary.",
    footer = "cavity fit datasets/pima-train.csv --test datasets/pima-test.csv --out pima.cavity")
final class FitCommand implements Action {
  @Parameters(paramLabel = "TRAIN", description = "The labelled table; - is standard input.")
  Path train = Path.of("");

  @Option(
      names = "--test",
      paramLabel = "FILE",
      description = "A labelled table to measure the error on.")
  Optional<Path> test = Optional.empty();

  @Option(names = "--out", paramLabel = "MODEL", description = "Save the model here.")
  @Writes(Writes.Kind.MODEL)
  @Nullable Path out;

  @Option(names = "--exact-loo", description = "Also refit without each row in turn.")
  boolean exactLoo;

  @Option(names = "--timings", description = "Also print the seconds taken.")
  boolean timings;

  @Option(names = "--report", paramLabel = "FILE", description = "Also write an HTML report.")
  @Writes(Writes.Kind.REPORT)
  @Nullable Path report;

  @Mixin SummaryFlags summary = new SummaryFlags();
  @Mixin HeldOutFlags heldOut = new HeldOutFlags();
  @Mixin ModelFlags modelFlags = ModelFlags.fitting(ModelFlags.answeringAnd(Options.GROUP));
  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void run(Console console) throws IOException {
    Trainer asked = modelFlags.trainer(console);
    // Refits need the rows, so auto must not turn sparse.
    Trainer trainer = exactLoo ? asked.method(asked.method()) : asked;

    boolean streams = trainer.method().streams();

    if (exactLoo) {
      trainer.method().requireRefits();
    }
    if (streams && heldOut.file != null) {
      throw HeldOutRows.notKept();
    }
    long started = System.nanoTime();
    Optional<Table> table = streams ? Optional.empty() : Optional.of(reading.read(train));
    Optional<Table> testTable = table.flatMap(rows -> test.map(file -> reading.read(file, rows)));
    if (streams) { // a missing test table is refused before the stream is spent
      test.filter(file -> Files.notExists(file) && !file.toString().equals("-"))
          .ifPresent(reading::read);
    }
    long read = System.nanoTime();
    Model model = table.isPresent() ? fitted(trainer, table.get(), testTable) : streamed(trainer);
    long fitted = System.nanoTime();
    console.warn(model.notices());
    if (streams && out != null) { // a stream cannot be read again, whatever the test table holds
      ModelFile.save(model, out);
    }

    Optional<Table> tested = testTable.or(() -> test.map(file -> reading.read(file, model)));
    FitResult result = summary.of(model, tested, console);
    if (timings) {
      Map<String, Double> seconds = new LinkedHashMap<>();
      seconds.put("read", (read - started) / 1e9);
      seconds.put("fit", (fitted - read) / 1e9);
      seconds.put("predict", (System.nanoTime() - fitted) / 1e9);
      result = result.withSeconds(seconds);
    }
    if (exactLoo) {
      result = result.withExactLeaveOneOut(model.exactLeaveOneOut(console.progress()));
    }
    String text = summary.text(result);
    if (!streams && out != null) {
      ModelFile.save(model, out);
    }
    console.print(text);
    heldOut.save(() -> HeldOutRows.of(model));
    if (report != null) {
      table.map(result::report).orElseGet(result::report).save(report);
    }
  }

  /** A test table that does not match is refused first, rather than after a long fit. */
  private static Model fitted(Trainer trainer, Table table, Optional<Table> testTable) {
    TrainingSet encoded = trainer.encode(table);
    if (testTable.isPresent()) {
      Encoder encoder = encoded.encoding().encoder();
      encoder.inputs(testTable.get());
      encoder.targets(testTable.get());
    }
    return trainer.model(encoded);
  }

  private Model streamed(Trainer trainer) {
    try (TableReader reader = reading.open(train)) {
      return trainer.model(reader);
    }
  }
}
