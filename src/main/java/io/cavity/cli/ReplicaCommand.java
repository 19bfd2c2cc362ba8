package io.cavity.cli;

import io.cavity.pages.LinearPage;
import io.cavity.report.Page;
import io.cavity.theory.Runs;
import io.cavity.theory.erm.LinearSimulation;
import io.cavity.theory.replica.LinearTheory;
import io.cavity.theory.setting.LinearModel;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replica",
    description = "Learning curves of ridge, lasso, logistic and hinge learning from a teacher.",
    footer =
        "cavity theory replica --loss square --eta 0.1 --lambda 0.01 --alpha 0.5:3:0.5 --simulate")
final class ReplicaCommand extends ChartCommand {
  @Option(
      names = "--loss",
      required = true,
      paramLabel = "NAME",
      description = "square, logistic or hinge.")
  LinearModel.Loss loss = LinearModel.Loss.SQUARE;

  @Option(names = "--penalty", paramLabel = "NAME", description = "l2 or l1. Default: l2.")
  LinearModel.Penalty penalty = LinearModel.Penalty.L2;

  @Option(
      names = "--lambda",
      required = true,
      paramLabel = "L",
      description = "Strength of the penalty, against the sum of the losses.")
  double lambda;

  @Option(
      names = "--alpha",
      required = true,
      paramLabel = "LIST",
      description = "Samples for each weight: 1,2,5 or from:to:step.")
  String alpha = "";

  @Option(
      names = "--rho",
      paramLabel = "X",
      description = "Mean square of the teacher's weights. Default: 1.")
  double rho = 1;

  @Option(
      names = "--eta",
      paramLabel = "X",
      description = "Variance of the noise in the teacher's field. Default: 0.")
  double eta;

  @Option(
      names = "--sparsity",
      paramLabel = "S",
      description = "Fraction of the teacher's weights that are not zero. Default: 1.")
  double sparsity = 1;

  @Mixin SolverFlags solving = new SolverFlags();
  @Mixin SimulationFlags simulating = new SimulationFlags();

  @Override
  Page compute(Console console) {
    LinearModel model = new LinearModel(loss, penalty, lambda, rho, eta, sparsity);
    double[] alphas = NumberList.parse("alpha", alpha);
    LinearTheory theory = new LinearTheory(model, solving.solver());
    int steps = solving.maxSteps(LinearSimulation.USUAL_STEPS);
    Optional<Runs> runs = simulating.runs(console);
    Optional<LinearSimulation> simulation =
        runs.map(plan -> new LinearSimulation(model, simulating.size(), plan, steps));
    return LinearPage.page(theory, simulation, alphas);
  }
}
