package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.fit.Model;
import io.cavity.linalg.Algebra;
import io.cavity.model.Models;
import io.cavity.pages.PredictionRows;
import io.cavity.pages.PredictionStream;
import io.cavity.pages.RowLayout;
import io.cavity.table.TableReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = "Write the prediction for every row, with its uncertainty, as CSV.",
    footer = "cavity predict pima.cavity datasets/pima-test.csv --out predictions.csv")
final class PredictCommand implements Action {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from fit --out.")
  Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "DATA",
      description = "A table with the model's columns; - is standard input.")
  Path data = Path.of("");

  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description = "Name the rows by this column, not by number.")
  Optional<String> id = Optional.empty();

  @Mixin AskedFlags asking = new AskedFlags();

  @Option(
      names = "--novelty",
      description = "Add the share of training rows that are less unusual.")
  boolean novelty;

  @Option(
      names = "--stream",
      description = "Answer each line of standard input as it arrives, and go on after a bad one.")
  boolean stream;

  @Mixin RowFlags output = new RowFlags();
  @Mixin ModelFlags modelFlags = new ModelFlags(Models.ANSWERING);
  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void run(Console console) throws IOException {
    RowLayout layout = output.layout(id, asking.asked(), novelty);
    Model model = modelFlags.load(modelFile);
    List<Notice> notices =
        new ArrayList<>(Algebra.fallbackNotice(modelFlags.checked().backend()).stream().toList());
    if (stream) {
      stream(model, layout, notices, console);
      return;
    }
    // Rows that go to the terminal show the progress themselves.
    Model told = output.out == null ? model : model.telling(console.progress());
    try (TableReader reader = reading.open(data, model)) {
      output.deliver(out -> PredictionRows.write(told, reader, layout, notices, out), console);
    }
    console.warn(notices);
  }

  private void stream(Model model, RowLayout layout, List<Notice> notices, Console console)
      throws IOException {
    if (!data.toString().equals("-") || output.out != null) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{stream} reads standard input and writes standard output. Give - for the table, and no {out}.");
    }
    console.warn(notices);
    long bad =
        new PredictionStream(
                model, layout, output.json, console.out(), console::warn, console::report)
            .answer(reading.lines(model));
    if (bad > 0) {
      throw new InputException(
          Notice.of(Code.BAD_CELL, "{# line} of the stream had no prediction.").counting(bad),
          null);
    }
  }
}
