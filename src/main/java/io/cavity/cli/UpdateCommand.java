package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.Progress;
import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.fit.Updating;
import io.cavity.fit.Updating.Retuning;
import io.cavity.io.Claim;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "update",
    description = "Add labelled rows to a saved model, and print its summary.",
    footer = "cavity update pima.cavity datasets/pima-test.csv --out all.cavity")
final class UpdateCommand implements Action {
  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from fit --out.")
  Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "NEW",
      description = "More labelled rows; - is standard input.")
  Path data = Path.of("");

  @Option(names = "--out", paramLabel = "MODEL", description = "Save here. Default: replace MODEL.")
  @Writes(Writes.Kind.MODEL)
  @Nullable Path out;

  @Option(
      names = "--retune",
      description =
          "Renew the scaling and the tuned values now. Default: once the rows have grown by a quarter.")
  boolean retune;

  @Option(names = "--no-retune", description = "Keep them, however many rows are added.")
  boolean noRetune;

  @Option(names = "--in-order", description = "Online, learn sorted rows as they come.")
  boolean inOrder;

  @Option(
      names = "--test",
      paramLabel = "FILE",
      description = "A labelled table to measure the error on.")
  Optional<Path> test = Optional.empty();

  @Mixin WeightFlags weights = new WeightFlags();
  @Mixin SummaryFlags summary = new SummaryFlags();
  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin ModelFlags machine = new ModelFlags(List.of());

  @Override
  public void run(Console console) throws IOException {
    if (retune && noRetune) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "{retune} and {no-retune} are opposites. Give one of them.");
    }
    try (Claim target = Claim.of(out == null ? modelFile : out)) {
      Model before = machine.load(modelFile);
      Model model = updated(before, console.progress());
      if (!retune && model.selfAssessment().rows() == before.selfAssessment().rows()) {
        throw new InputException(
            Code.TOO_FEW_ROWS,
            "%s has no row with a label in column '%s', so there is nothing to add.",
            Place.in(data),
            model.encoding().labelColumn());
      }
      console.warn(model.notices());
      Optional<Table> testTable = test.map(file -> reading.read(file, model));
      String text = summary.text(summary.of(model, testTable, console));
      target.write(writer -> ModelFile.write(writer, model));
      console.print(text);
    }
  }

  private Model updated(Model model, Progress progress) {
    try (TableReader reader = reading.open(data, model)) {
      weights.applyTo(reader);
      Retuning retuning =
          retune ? Retuning.ALWAYS : noRetune ? Retuning.NEVER : Retuning.WHEN_GROWN;
      return Updating.update(model, reader, retuning, inOrder, progress);
    }
  }
}
