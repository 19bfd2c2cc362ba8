package io.cavity.cli;

import io.cavity.evaluation.CrossValidation;
import io.cavity.evaluation.Evaluation;
import io.cavity.model.Trainer;
import io.cavity.pages.Shown;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    description = "Cross-validate a classifier, tuning it afresh in every fold.",
    footer = "cavity evaluate datasets/ionosphere.csv --repeats 3 --report ionosphere.html")
final class EvaluateCommand implements Action {
  @Parameters(paramLabel = "DATA", description = "The labelled table; - is standard input.")
  Path data = Path.of("");

  @Option(names = "--folds", paramLabel = "K", description = "Default: 10.")
  int folds = 10;

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "How often to deal the folds. Default: 1.")
  int repeats = 1;

  @Mixin ReportFlags output = new ReportFlags();
  @Mixin ModelFlags modelFlags = new ModelFlags();
  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin MachineFlags machine = new MachineFlags();

  @Override
  public void run(Console console) throws IOException {
    Trainer trainer =
        machine.applyTo(modelFlags.trainer()).progress(console.progressWithWarnings());

    Evaluation result = new CrossValidation(folds, repeats).run(trainer, reading.read(data));
    console.warn(result.notices());
    output.deliver(Shown.of(result), console);
  }
}
