package io.cavity.cli;

import picocli.CommandLine.Command;

@Command(
    name = "theory",
    description = "Compute what theory predicts, and check it by simulation.",
    subcommands = {
      BayesCurveCommand.class,
      ReplicaCommand.class,
      TwoLayerCommand.class,
      OlmCommand.class
    },
    footer = "cavity theory curve --machine perceptron --algorithm batch --alpha 1,2,5 --simulate")
final class TheoryCommand {}
