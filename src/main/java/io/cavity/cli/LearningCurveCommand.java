package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.evaluation.LearningCurve;
import io.cavity.evaluation.Strategy;
import io.cavity.model.Models;
import io.cavity.model.Trainer;
import io.cavity.option.Options;
import io.cavity.pages.Shown;
import io.cavity.query.Rule;
import io.cavity.report.Page;
import io.cavity.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "learning-curve",
    description = "Replay a labelled table, to see the test error against the number of labels.",
    footer = "cavity learning-curve datasets/ionosphere.csv --plot curve.png")
final class LearningCurveCommand extends ChartCommand {
  @Spec @Nullable CommandSpec spec;

  @Parameters(paramLabel = "DATA", description = "The labelled table; - is standard input.")
  Path data = Path.of("");

  @Option(
      names = "--test",
      paramLabel = "FILE",
      description = "A labelled table to test on. Default: a third of DATA.")
  Optional<Path> test = Optional.empty();

  @Option(
      names = "--labels",
      paramLabel = "LIST",
      description = "Where to measure: 10,20,50 or from:to:step. Default: up to 500.")
  Optional<String> labels = Optional.empty();

  @Option(
      names = "--seeds",
      paramLabel = "N",
      description = "How many replays to average. Default: 10.")
  int seeds = 10;

  @Option(
      names = "--strategies",
      paramLabel = "NAME",
      split = ",",
      description = "Default: random,online,query.")
  List<Strategy> strategies = List.of(Strategy.values());

  @Option(names = "--rule", paramLabel = "NAME", description = QueryCommand.RULES)
  Rule rule = Rule.UNCERTAINTY;

  @Option(
      names = "--batch",
      paramLabel = "N",
      description = "Rows bought by each query. Default: one for each 20 labels so far.")
  Optional<Integer> batch = Optional.empty();

  @Mixin
  ModelFlags modelFlags =
      ModelFlags.fitting(Stream.concat(Stream.of(Options.GROUP), Models.SEEKING.stream()).toList());

  @Mixin ReadFlags reading = new ReadFlags();

  @Override
  Page compute(Console console) {
    Trainer trainer = modelFlags.trainer(console.progress());
    LearningCurve curve =
        new LearningCurve(
            labels.map(text -> NumberList.counts("labels", text)).orElse(List.of()),
            seeds,
            strategies,
            rule,
            batch.map(OptionalInt::of).orElse(OptionalInt.empty()));
    if (trainer.method().streams()) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "Online is one of the {strategies} here. {method} chooses how the others are fitted.");
    }
    if (!curve.strategies().contains(Strategy.QUERY)) {
      new GivenOptions(spec)
          .refuse("applies only to the strategy query.", List.of("--rule", "--batch"));
    }
    Table table = reading.read(data);
    return Shown.of(curve.run(trainer, table, test.map(file -> reading.read(file, table)))).page();
  }
}
