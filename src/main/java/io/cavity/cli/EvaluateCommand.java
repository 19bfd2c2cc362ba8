package io.cavity.cli;

import io.cavity.evaluation.CrossValidation;
import io.cavity.evaluation.Evaluation;
import io.cavity.model.Trainer;
import io.cavity.option.Options;
import io.cavity.pages.HeldOutRows;
import io.cavity.pages.Shown;
import io.cavity.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "evaluate",
    description = "Cross-validate a model, tuning it afresh in every fold.",
    footer = "cavity evaluate datasets/ionosphere.csv --repeats 3 --report ionosphere.html")
final class EvaluateCommand implements Action {
  @Parameters(paramLabel = "DATA", description = "The labelled table; - is standard input.")
  Path data = Path.of("");

  @Option(names = "--folds", paramLabel = "K", description = "Default: 10.")
  Optional<Integer> folds = Optional.empty();

  @Option(
      names = "--repeats",
      paramLabel = "N",
      description = "How often to deal the folds. Default: 1.")
  int repeats = 1;

  @Mixin ReportFlags output = new ReportFlags();
  @Mixin HeldOutFlags heldOut = new HeldOutFlags();

  @Mixin
  ModelFlags modelFlags = ModelFlags.fitting(ModelFlags.answeringAnd(Options.GROUP, Options.TIME));

  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  public void run(Console console) throws IOException {
    Trainer trainer = modelFlags.trainer(console);

    Table table = reading.read(data);
    int count = folds.orElseGet(() -> CrossValidation.usualFolds(trainer, table));
    Evaluation result = new CrossValidation(count, repeats).run(trainer, table);

    output.deliver(Shown.of(result), console);
    heldOut.save(() -> HeldOutRows.of(result));
  }
}
