package io.cavity.cli;

import static java.util.Objects.requireNonNullElse;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.pages.TwoLayerPage;
import io.cavity.report.Page;
import io.cavity.theory.Runs;
import io.cavity.theory.erm.TwoLayerSimulation;
import io.cavity.theory.replica.TwoLayerTheory;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.ScenarioFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "two-layer",
    description = "The replica theory of a narrow two-layer network on spiked data.",
    footer = "cavity theory two-layer examples/scenarios/xor-fixed.json --alpha 4 --simulate")
final class TwoLayerCommand extends ChartCommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "SCENARIO",
      description = "A JSON file. Default: one logistic unit on two clusters.")
  @Nullable Path file;

  @Option(
      names = "--alpha",
      required = true,
      paramLabel = "LIST",
      description = "Examples for each input: 1,2,5 or from:to:step.")
  String alphas = "";

  @Option(
      names = "--rho",
      paramLabel = "X",
      description = "The strength of every spike. Default: the scenario's, or 1.")
  @Nullable Double rho;

  @Option(
      names = "--eta",
      paramLabel = "X",
      description = "The input noise. Default: the scenario's, or 0.5.")
  @Nullable Double eta;

  @Option(
      names = "--lambda",
      paramLabel = "X",
      description = "The penalty's strength. Default: the scenario's, or 0.1.")
  @Nullable Double lambda;

  @Option(
      names = "--p-plus",
      paramLabel = "X",
      description = "Without a scenario, the share of label +1. Default: 0.5.")
  @Nullable Double pPlus;

  @Mixin SolverFlags solving = new SolverFlags();
  @Mixin SimulationFlags simulation = new SimulationFlags();

  @Override
  Page compute(Console console) {
    double[] list = NumberList.parse("alpha", alphas);
    TwoLayerTheory theory = new TwoLayerTheory(scenario(), solving.solver(), simulation.seed);
    int size = simulation.size();
    int steps = solving.maxSteps(TwoLayerSimulation.USUAL_STEPS);
    Optional<Runs> runs = simulation.runs(console);
    return TwoLayerPage.of(
        theory,
        runs.map(plan -> new TwoLayerSimulation(theory.scenario(), size, plan, steps)),
        list);
  }

  private Scenario scenario() {
    if (file != null && pPlus != null) {
      throw new InputException(
          Code.UNUSED_SETTING,
          "{p-plus} applies only without a scenario, whose clusters have their own p.");
    }
    Scenario scenario =
        file == null
            ? ScenarioFile.twoClusters(requireNonNullElse(pPlus, 0.5))
            : ScenarioFile.read(file);
    scenario = rho == null ? scenario : scenario.rho(rho);
    scenario = eta == null ? scenario : scenario.eta(eta);
    return lambda == null ? scenario : scenario.lambda(lambda);
  }
}
