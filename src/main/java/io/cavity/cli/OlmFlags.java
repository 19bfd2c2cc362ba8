package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.theory.olm.simulation.Machine;
import io.cavity.theory.olm.simulation.Sampler;
import io.cavity.theory.olm.simulation.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of a simulated optimal learning machine. */
final class OlmFlags {
  static final String BITS = "The system has 2^n states.";
  static final String DELTAS = "The scale of the system's levels: 0.5,1,2 or from:to:step.";
  static final String GAMMA = "The tails are exp(-z^gamma). Default: 1.";

  @Option(names = "--n", paramLabel = "N", description = BITS + " Default: 20.")
  int n = 20;

  @Option(
      names = "--m",
      paramLabel = "M",
      description = "The environment has 2^m states. Default: n.")
  @Nullable Integer m;

  @Option(names = "--gamma", paramLabel = "G", description = GAMMA)
  double gamma = 1;

  @Option(names = "--delta", paramLabel = "LIST", description = DELTAS)
  @Nullable String deltas;

  @Option(
      names = "--process",
      paramLabel = "NAME",
      split = ",",
      description = "gibbs, argmax or gibbs,argmax.")
  @Nullable List<Selection> selections;

  @Option(
      names = "--sampler",
      paramLabel = "NAME",
      description = "auto (default), enumerate or order.")
  Sampler sampler = Sampler.AUTO;

  @Option(names = "--seed", paramLabel = "N", description = "Default: 0.")
  long seed;

  /** One for each process and Δ. All are checked before any is run. */
  List<Machine> machines(List<Selection> usual) {
    if (deltas == null) {
      throw new InputException(Code.USAGE, "A simulation needs {delta}, such as {delta 0.5,1,2}.");
    }
    List<Machine> machines = new ArrayList<>();
    for (Selection selection :
        Objects.requireNonNullElse(selections, usual).stream().distinct().toList()) {
      for (double delta : NumberList.parse("delta", deltas)) {
        machines.add(
            new Machine(n, Objects.requireNonNullElse(m, n), gamma, delta, selection, sampler));
      }
    }
    return machines;
  }
}
