package io.cavity.cli;

import io.cavity.io.WholeFile;
import io.cavity.linalg.Algebra;
import io.cavity.model.Classifier;
import io.cavity.pages.PredictionRows;
import io.cavity.pages.PredictionRows.Format;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = "Write the class and the probabilities of every row, as CSV.",
    footer = {
      "%nExample:",
      "  cavity predict pima.cavity datasets/pima-test.csv --out predictions.csv"
    })
final class PredictCommand implements Action {
  private final Console console;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from fit --out.")
  Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "A table with the model's columns; - is standard input.")
  Path data = Path.of("");

  @Option(
      names = "--id",
      order = 1,
      paramLabel = "COLUMN",
      description = "Name the rows by this column, not by number.")
  @Nullable String id;

  @Option(
      names = "--out",
      order = 2,
      paramLabel = "FILE",
      description = "Write here, not to standard output.")
  @Nullable Path out;

  @Option(names = "--json", order = 3, description = "Write one JSON object instead.")
  boolean json;

  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin MachineFlags machine = new MachineFlags();

  PredictCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() throws IOException {
    Classifier model = Classifier.load(modelFile, machine.backend, machine.threads);
    List<String> warnings =
        new ArrayList<>(
            Algebra.fallbackNotice(machine.backend).map(Object::toString).stream().toList());
    Format format = json ? Format.JSON : Format.CSV;
    try (TableReader reader = Tables.open(data, reading.options())) {
      WholeFile.Content rows =
          writer ->
              warnings.addAll(
                  PredictionRows.write(model, reader, Optional.ofNullable(id), format, writer));
      if (out != null) {
        Outputs.require("--out", out, modelFile, data);
      }
      console.deliver(rows, out);
    }
    console.warn(warnings);
  }
}
