package io.cavity.cli;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.pages.OlmClaimPages;
import io.cavity.pages.OlmFigures;
import io.cavity.pages.OlmPages;
import io.cavity.report.Page;
import io.cavity.theory.Runs;
import io.cavity.theory.olm.MeanUpdate;
import io.cavity.theory.olm.Phases;
import io.cavity.theory.olm.simulation.Environments;
import io.cavity.theory.olm.simulation.Machine;
import io.cavity.theory.olm.simulation.Selection;
import io.cavity.theory.olm.simulation.SplitMachine;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "olm",
    description = "Optimal learning machines: phases, simulation, and the relevance of a sample.",
    subcommands = {
      OlmCommand.Phase.class,
      OlmCommand.Thermodynamics.class,
      OlmCommand.FrozenPhase.class,
      OlmCommand.Simulate.class,
      OlmSampleCommand.class,
      OlmCommand.Update.class,
      OlmCommand.Nested.class,
      OlmCommand.Split.class,
      OlmCommand.AllFigures.class
    },
    footer = "cavity theory olm figures --report olm.html")
final class OlmCommand {
  /** The options of the limit of large n. */
  static final class LimitFlags {
    @Option(names = "--gamma", paramLabel = "G", description = OlmFlags.GAMMA)
    double gamma = 1;

    @Option(
        names = "--mu",
        paramLabel = "M",
        description = "The environment's bits over the system's. Default: 1.")
    double mu = 1;

    @Option(names = "--delta", required = true, paramLabel = "LIST", description = OlmFlags.DELTAS)
    String deltas = "";
  }

  @Command(
      name = "phase",
      description =
          "The phase boundary and the entropy, in the Gibbs model and the true maximisation.",
      footer = "cavity theory olm phase --gamma 2 --mu 1 --delta 0.25:1.5:0.25")
  static final class Phase extends ChartCommand {
    @Mixin LimitFlags limit = new LimitFlags();

    @Override
    Page compute(Console console) {
      return OlmPages.phase(
          new Phases(limit.gamma, limit.mu), NumberList.parse("delta", limit.deltas));
    }
  }

  @Command(
      name = "thermodynamics",
      description = "The annealed forms at gamma = 1 and finite n.",
      footer = "cavity theory olm thermodynamics --n 100 --delta 0.5:1.5:0.25")
  static final class Thermodynamics extends ChartCommand {
    @Option(names = "--n", required = true, paramLabel = "N", description = OlmFlags.BITS)
    double n;

    @Option(names = "--delta", required = true, paramLabel = "LIST", description = OlmFlags.DELTAS)
    String deltas = "";

    @Override
    Page compute(Console console) {
      return OlmPages.thermodynamics(n, NumberList.parse("delta", deltas));
    }
  }

  @Command(
      name = "frozen",
      description = "The moments of the frozen phase.",
      footer = "cavity theory olm frozen --delta 1.25,2,3 --trials 100")
  static final class FrozenPhase extends ChartCommand {
    @Mixin LimitFlags limit = new LimitFlags();

    @Option(
        names = "--trials",
        paramLabel = "N",
        description = "Also give the mean spectrum of a sample of this size.")
    @Nullable Integer trials;

    @Override
    Page compute(Console console) {
      return OlmPages.frozen(
          new Phases(limit.gamma, limit.mu),
          trials == null ? OptionalInt.empty() : OptionalInt.of(trials),
          NumberList.parse("delta", limit.deltas));
    }
  }

  @Command(
      name = "simulate",
      description = "Draw finite systems, and set their entropy beside the theory's.",
      footer = "cavity theory olm simulate --n 1000 --gamma 2 --delta 0.25:1.5:0.25 --runs 10")
  static final class Simulate extends ChartCommand {
    @Mixin OlmFlags model = new OlmFlags();

    @Option(
        names = "--runs",
        paramLabel = "R",
        description = "Draws of the levels for each row. Default: 100.")
    int runs = 100;

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Override
    Page compute(Console console) {
      List<Machine> machines = model.machines(List.of(Selection.values()));
      return OlmPages.simulation(machines, new Runs(runs, model.seed, threads, console.progress()));
    }
  }

  @Command(
      name = "figures",
      description =
          "The four figures of the paper, recomputed, for --report. The table has their points.",
      footer = "cavity theory olm figures --report olm.html")
  static final class AllFigures extends ChartCommand {
    @Override
    Page compute(Console console) {
      if (reporting.report == null && plot == null && !csv && !reporting.json) {
        String hint = "These are only the captions. To see the figures, give {report FILE.html}.";
        console.warn(List.of(Notice.of(Code.NOT_SHOWN, hint)));
      }
      return OlmFigures.all();
    }
  }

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
      return OlmPages.update(new MeanUpdate(gamma, delta), NumberList.parse("mean", means));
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

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Override
    Page compute(Console console) {
      double[] scales = NumberList.parse("delta", deltas);
      return OlmClaimPages.nested(
          new Environments(m, gamma, q, innerGamma), n, scales, trials, seed, threads);
    }
  }

  @Command(
      name = "split",
      description = "Split a system with gamma = 1 in two, and see whether the parts are like it.",
      footer = "cavity theory olm split --n 16 --delta 0.5,1,2 --runs 50")
  static final class Split extends ChartCommand {
    @Option(names = "--n", paramLabel = "N", description = OlmFlags.BITS + " Default: 16.")
    int n = 16;

    @Option(
        names = "--part",
        paramLabel = "N",
        description = "The bits of the first part. Default: half of n.")
    @Nullable Integer part;

    @Option(names = "--delta", required = true, paramLabel = "LIST", description = OlmFlags.DELTAS)
    String deltas = "";

    @Option(
        names = "--runs",
        paramLabel = "R",
        description = "Draws of the levels for each row. Default: 100.")
    int runs = 100;

    @Option(names = "--seed", paramLabel = "N", description = "Default: 0.")
    long seed;

    @Option(names = "--threads", paramLabel = "N", description = "Default: all cores.")
    int threads = Runtime.getRuntime().availableProcessors();

    @Override
    Page compute(Console console) {
      List<SplitMachine> machines =
          Arrays.stream(NumberList.parse("delta", deltas))
              .mapToObj(delta -> new SplitMachine(n, part == null ? n / 2 : part, delta))
              .toList();
      return OlmClaimPages.split(machines, new Runs(runs, seed, threads, console.progress()));
    }
  }
}
