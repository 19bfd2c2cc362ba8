package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.theory.Runs;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options for the simulation that may go with a theory. */
final class SimulationFlags {
  @Option(names = "--simulate", order = 30, description = "Also measure it on finite systems.")
  boolean simulate;

  @Option(
      names = "--size",
      order = 31,
      paramLabel = "N",
      description = "Inputs of a simulated system. Default: 400.")
  private @Nullable Integer size;

  @Option(
      names = "--runs",
      order = 32,
      paramLabel = "R",
      description = "Simulated systems for each point. Default: 10.")
  private @Nullable Integer runs;

  @Option(names = "--seed", order = 33, paramLabel = "N", description = "Default: 0.")
  long seed;

  @Option(names = "--threads", order = 34, paramLabel = "N", description = "Default: all cores.")
  int threads = Runtime.getRuntime().availableProcessors();

  int size() {
    return Objects.requireNonNullElse(size, 400);
  }

  /** Empty without {@code --simulate}. */
  Optional<Runs> runs(Console console) {
    if (!simulate && (size != null || runs != null)) {
      String given = size != null ? "size" : "runs";
      throw new InputException(Code.UNUSED_SETTING, "{%s} applies only with {simulate}.", given);
    }
    Runs plan = new Runs(Objects.requireNonNullElse(runs, 10), seed, threads, console.progress());
    return simulate ? Optional.of(plan) : Optional.empty();
  }
}
