package io.cavity.cli;

import io.cavity.theory.replica.SaddleSolver;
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

  SaddleSolver solver() {
    return new SaddleSolver(tolerance, maxIterations);
  }
}
