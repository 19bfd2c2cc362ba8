package io.cavity.cli;

import io.cavity.pages.OlmClaimPages;
import io.cavity.report.Page;
import io.cavity.theory.olm.MeanUpdate;
import io.cavity.theory.olm.simulation.Environments;
import io.cavity.theory.olm.simulation.NestedMachine;
import java.util.Arrays;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The commands that test two claims of the paper on optimal learning machines. */
final class OlmClaimCommands {
  private OlmClaimCommands() {}

  @Command(
      name = "update",
      description = "Update a law by a measured mean, which a tail below gamma = 1 cannot.",
      footer = "cavity theory olm update --gamma 2 --mean 0.5,1,2")
  static final class Update extends ChartCommand {
    @Option(names = "--gamma", paramLabel = "G", description = OlmFlags.GAMMA)
    double gamma = 1;

    @Option(names = "--delta", paramLabel = "X", description = "The law's scale. Default: 1.")
    double delta = 1;

    @Option(
        names = "--mean",
        required = true,
        paramLabel = "LIST",
        description = "Measured means: 0.5,1,2 or from:to:step.")
    String means = "";

    @Override
    Page compute(Console console) {
      return OlmClaimPages.update(new MeanUpdate(gamma, delta), NumberList.parse("mean", means));
    }
  }

  @Command(
      name = "nested",
      description = "Simulate a system in two nested environments, and fit a Gibbs law.",
      footer = "cavity theory olm nested --gamma 1 --inner-gamma 2 --delta 0.2,0.5")
  static final class Nested extends ChartCommand {
    @Option(names = "--n", paramLabel = "N", description = OlmFlags.BITS + " Default: 6.")
    int n = 6;

    @Option(
        names = "--m",
        paramLabel = "M",
        description = "The outer environment has 2^m states. Default: 20.")
    int m = 20;

    @Option(
        names = "--q",
        paramLabel = "Q",
        description = "The inner one has 2^q under each. Default: 20.")
    int q = 20;

    @Option(
        names = "--gamma",
        paramLabel = "G",
        description = "Of the system and the outer environment. Default: 1.")
    double gamma = 1;

    @Option(
        names = "--inner-gamma",
        paramLabel = "G",
        description = "Of the inner environment. Default: 1.")
    double innerGamma = 1;

    @Option(names = "--delta", required = true, paramLabel = "LIST", description = OlmFlags.DELTAS)
    String deltas = "";

    @Option(names = "--trials", paramLabel = "N", description = "Default: 100000.")
    int trials = 100_000;

    @Option(names = "--seed", paramLabel = "N", description = "Default: 0.")
    long seed;

    @Override
    Page compute(Console console) {
      double[] scales = NumberList.parse("delta", deltas);
      Environments environments = new Environments(m, gamma, q, innerGamma);
      return OlmClaimPages.nested(
          Arrays.stream(scales)
              .mapToObj(delta -> new NestedMachine(n, delta, environments))
              .toList(),
          trials,
          seed);
    }
  }
}
