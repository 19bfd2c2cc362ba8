package io.cavity.cli;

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
}
