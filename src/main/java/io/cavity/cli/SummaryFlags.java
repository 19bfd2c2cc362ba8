package io.cavity.cli;

import io.cavity.fit.Model;
import io.cavity.pages.FitResult;
import io.cavity.table.Table;
import io.cavity.targets.Scores;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Options for how a model is summarised. */
final class SummaryFlags {
  @Option(names = "--json", order = 10, description = "Print one JSON object, at full precision.")
  boolean json;

  @Option(
      names = "--suspects",
      order = 11,
      paramLabel = "N",
      description = "How many suspect labels to list. Default: 5.")
  int suspects = 5;

  /** The summary of a model, with its test on a table if there is one. */
  FitResult of(Model model, Optional<Table> test, Console console) {
    FitResult result = FitResult.of(model).withSuspects(suspects);
    Optional<Scores> tested = test.map(model.telling(console.progress())::test);
    tested.ifPresent(found -> console.warn(found.predictions().notices()));
    return tested.map(result::withTest).orElse(result);
  }

  String text(FitResult result) {
    return json ? result.json() + "\n" : result.text();
  }
}
