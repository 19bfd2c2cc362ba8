package io.cavity.cli;

import io.cavity.InputException;
import io.cavity.model.Classifier;
import io.cavity.pages.FitResult;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "update",
    description = "Add labelled rows to a saved model, and print its summary.",
    footer = {"%nExample:", "  cavity update pima.cavity datasets/pima-test.csv --out all.cavity"})
final class UpdateCommand implements Action {
  private final Console console;

  @Parameters(index = "0", paramLabel = "MODEL", description = "A file from fit --out.")
  Path modelFile = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "NEW",
      description = "More labelled rows; - is standard input.")
  Path data = Path.of("");

  @Option(
      names = "--out",
      order = 1,
      paramLabel = "MODEL",
      description = "Save here. Default: replace MODEL.")
  @Nullable Path out;

  @Option(
      names = "--retune",
      order = 2,
      description = "Also renew the scaling and the tuned values.")
  boolean retune;

  @Option(
      names = "--test",
      order = 3,
      paramLabel = "FILE",
      description = "A labelled table to measure the error on.")
  @Nullable Path test;

  @Mixin SummaryFlags summary = new SummaryFlags();
  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin MachineFlags machine = new MachineFlags();

  UpdateCommand(Console console) {
    this.console = console;
  }

  @Override
  public void run() throws IOException {
    Classifier before = Classifier.load(modelFile, machine.backend, machine.threads);
    Path target = out == null ? modelFile : out;
    Outputs.require("--out", target, data, test);
    Classifier model = updated(before);
    if (!retune && model.selfAssessment().rows() == before.selfAssessment().rows()) {
      throw new InputException(
          "%s has no row with a label in column '%s', so there is nothing to add."
              .formatted(data, model.encoding().labelColumn()));
    }
    console.warn(model.warnings());
    FitResult result = FitResult.of(model).withSuspects(summary.suspects);
    if (test != null) {
      result = result.withTest(console.test(model, Tables.read(test, reading.options())));
    }
    String text = summary.json ? result.json() + "\n" : result.text();
    model.save(target);
    console.out().write(text);
  }

  private Classifier updated(Classifier model) {
    try (TableReader reader = Tables.open(data, reading.options())) {
      return retune
          ? model.updateAndRetune(reader.rest(), console.progress())
          : model.update(reader, console.progress());
    }
  }
}
