package io.cavity.cli;

import io.cavity.evaluation.Comparer;
import io.cavity.evaluation.GridSearch;
import io.cavity.inference.Method;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.pages.Shown;
import io.cavity.report.Page;
import io.cavity.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "scan",
    description =
        "Map the evidence and the errors over length scales and variances. Nothing is tuned without --tune.",
    footer =
        "cavity scan datasets/pima-train.csv --length-scale 1,2,4,8 --variance 1,4,16 --plot scan.png")
final class ScanCommand extends ChartCommand {
  private static final List<ModelOption<?>> SCANNED =
      List.of(Options.LENGTH_SCALE, Options.VARIANCE, Options.ARD, Options.METHOD_NAME);

  @Parameters(paramLabel = "TRAIN", description = "The labelled table; - is standard input.")
  Path train = Path.of("");

  @Option(
      names = "--test",
      paramLabel = "FILE",
      description = "A labelled table to measure the error on.")
  Optional<Path> test = Optional.empty();

  @Option(
      names = "--length-scale",
      required = true,
      paramLabel = "LIST",
      description = "Such as 1,2,5 or from:to:step.")
  String lengthScales = "";

  @Option(names = "--variance", paramLabel = "LIST", description = "The same. Default: 1.")
  String variances = "1";

  @Option(
      names = "--methods",
      paramLabel = "NAME",
      split = ",",
      description = "Default: tap,naive.")
  List<Method> methods = Comparer.USUAL_METHODS;

  @Mixin
  ModelFlags modelFlags =
      new ModelFlags(
          ModelFlags.usualAnd(List.of(Options.GROUP)).stream()
              .filter(option -> !SCANNED.contains(option))
              .toList());

  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  Page compute(Console console) {
    GridSearch grid =
        new GridSearch(
            modelFlags.trainer(console.progress()),
            methods,
            NumberList.list("length-scale", lengthScales),
            NumberList.list("variance", variances));
    Table table = reading.read(train);
    return Shown.of(grid.run(table, test.map(file -> reading.read(file, table)))).page();
  }
}
