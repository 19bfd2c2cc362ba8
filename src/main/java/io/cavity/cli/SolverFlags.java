package io.cavity.cli;

import io.cavity.theory.replica.SaddleSolver;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options of the saddle-point solver. */
final class SolverFlags {
  @Option(
      names = "--tolerance",
      order = 20,
      paramLabel = "X",
      description = "Of the order parameters. Default: 1e-8.")
  double tolerance = SaddleSolver.defaults().tolerance();

  @Option(
      names = "--max-iterations",
      order = 21,
      paramLabel = "N",
      description = "For each start at each alpha. Default: 10000.")
  int maxIterations = SaddleSolver.defaults().maxIterations();

  @Option(
      names = "--max-steps",
      order = 36,
      paramLabel = "N",
      description = "Of a simulated run. Default: 300 in replica, 20000 in two-layer.")
  private @Nullable Integer maxSteps;

  int maxSteps(int usual) {
    return Objects.requireNonNullElse(maxSteps, usual);
  }

  SaddleSolver solver() {
    return new SaddleSolver(tolerance, maxIterations);
  }
}
