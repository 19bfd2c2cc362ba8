package io.cavity.cli;

import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
    name = "theory",
    description = "Compute what theory predicts, and check it by simulation.",
    footer = {
      "%nExample:",
      "  cavity theory curve --machine perceptron --algorithm batch --alpha 1,2,5 --simulate"
    })
final class TheoryCommand {
  private TheoryCommand() {}

  static CommandLine of(Console console) {
    CommandLine theory = new CommandLine(new TheoryCommand());
    theory.addSubcommand(new CurveCommand(console));

    theory.addSubcommand(new ReplicaCommand(console));

    theory.addSubcommand(new TwoLayerCommand(console));
    theory.addSubcommand(OlmCommands.of(console));
    return theory;
  }
}
