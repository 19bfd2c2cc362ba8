package io.cavity.cli;

import io.cavity.evaluation.Forecaster;
import io.cavity.model.Trainer;
import io.cavity.option.Options;
import io.cavity.pages.Shown;
import io.cavity.report.Page;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "forecast",
    description = "Estimate what more rows would do for the log loss.",
    footer = "cavity forecast datasets/pima-train.csv --times 2,4,10 --plot forecast.svg")
final class ForecastCommand extends ChartCommand {
  @Parameters(paramLabel = "TRAIN", description = "The labelled table; - is standard input.")
  Path train = Path.of("");

  @Option(
      names = "--times",
      paramLabel = "LIST",
      description = "Multiples of the rows. Default: 2,4.")
  String times = "2,4";

  @Mixin ModelFlags modelFlags = ModelFlags.fitting(List.of(Options.GROUP));
  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  Page compute(Console console) {
    Forecaster forecaster = new Forecaster(NumberList.list("times", times));
    Trainer trainer = modelFlags.trainer(console);

    return Shown.of(forecaster.run(trainer, reading.read(train))).page();
  }
}
