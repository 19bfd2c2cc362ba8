package io.cavity.cli;

import io.cavity.evaluation.Forecast;
import io.cavity.evaluation.Forecaster;
import io.cavity.model.Trainer;
import io.cavity.model.option.Options;
import io.cavity.pages.Shown;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "forecast",
    description = "Estimate what more rows would do for the log loss.",
    footer = "cavity forecast datasets/pima-train.csv --times 2,4,10 --plot forecast.svg")
final class ForecastCommand implements Action {
  @Parameters(paramLabel = "TRAIN", description = "The labelled table; - is standard input.")
  Path train = Path.of("");

  @Option(
      names = "--times",
      paramLabel = "LIST",
      description = "Multiples of the rows. Default: 2,4.")
  String times = "2,4";

  @Mixin ChartFlags output = new ChartFlags();
  @Mixin ModelFlags modelFlags = new ModelFlags(List.of(Options.GROUP));
  @Mixin ReadFlags reading = new ReadFlags();
  @Mixin MachineFlags machine = new MachineFlags();

  @Override
  public void run(Console console) throws IOException {
    output.check();
    Forecaster forecaster =
        new Forecaster(Arrays.stream(NumberList.parse("times", times)).boxed().toList());
    Trainer trainer =
        machine.applyTo(modelFlags.trainer()).progress(console.progressWithWarnings());
    Forecast forecast = forecaster.run(trainer, reading.read(train));
    console.warn(forecast.notices());
    output.deliver(Shown.of(forecast), console);
  }
}
