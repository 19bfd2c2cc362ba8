package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.pages.BayesCurvePage;
import io.cavity.pages.TheoryResult;
import io.cavity.theory.Runs;
import io.cavity.theory.bayes.Committee;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.bayes.TreeMachine;
import io.cavity.theory.networks.Network;
import io.cavity.theory.networks.TeacherStudent;
import io.cavity.theory.networks.Training;
import io.cavity.theory.networks.Wiring;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "curve",
    description = "The Bayes learning curve of a perceptron or a committee machine.",
    footer = "cavity theory curve --machine tree --alpha 1:8:1 --simulate --plot curve.png")
final class BayesCurveCommand implements Action {
  enum Machine {
    PERCEPTRON,
    TREE,
    COMMITTEE
  }

  enum Algorithm {
    BATCH,
    ONLINE,
    QUERY,
    POOL
  }

  enum Learner {
    TAP,
    NAIVE
  }

  @Option(
      names = "--machine",
      paramLabel = "NAME",
      description = "perceptron, tree or committee (fully connected). Default: perceptron.")
  Machine machine = Machine.PERCEPTRON;

  @Option(
      names = "--units",
      paramLabel = "K",
      description = "Of a tree, odd or inf; of a committee, 2 or 3. Default: 3.")
  @Nullable String units;

  @Option(
      names = "--algorithm",
      paramLabel = "NAME",
      description = "batch, online, query or pool. Default: batch.")
  Algorithm algorithm = Algorithm.BATCH;

  @Option(
      names = "--pool",
      paramLabel = "P",
      description = "Inputs from which the least certain is labelled. Default: 10.")
  @Nullable Integer pool;

  @Option(
      names = "--flip",
      paramLabel = "X",
      description = "The probability that a training label is flipped. Default: 0.")
  double flip;

  @Option(
      names = "--alpha",
      required = true,
      paramLabel = "LIST",
      description = "Examples for each input: 1,2,5 or from:to:step.")
  String alpha = "";

  @Option(
      names = "--learner",
      order = 35,
      paramLabel = "NAME",
      description = "The simulated batch learner, tap or naive. Default: tap.")
  @Nullable Learner learner;

  @Mixin ChartFlags output = new ChartFlags();
  @Mixin SimulationFlags simulation = new SimulationFlags();

  @Override
  public void run(Console console) throws IOException {
    double[] alphas = NumberList.parse("alpha", alpha);
    Arrays.stream(alphas).forEach(value -> Require.notNegative("{alpha}", value));
    refuseWhatDoesNotApply();
    output.check();
    Optional<BayesCurvePage.Simulation> measured =
        simulation.runs(console).map(runs -> simulate(alphas, runs));
    BayesCurvePage page = new BayesCurvePage(machineName(), algorithmName(), flip, measured);
    output.deliver(theory(page, alphas), console);
  }

  private void refuseWhatDoesNotApply() {
    refuse(
        units != null && machine == Machine.PERCEPTRON,
        "{units} applies only with {machine tree} or committee.");
    refuse(
        pool != null && algorithm != Algorithm.POOL, "{pool} applies only with {algorithm pool}.");
    refuse(
        algorithm == Algorithm.POOL && machine != Machine.PERCEPTRON,
        "{algorithm pool} applies only with {machine perceptron}.");
    refuse(
        machine == Machine.COMMITTEE && algorithm != Algorithm.BATCH,
        "{algorithm} must be batch with {machine committee}.");
    refuse(
        machine == Machine.COMMITTEE && isInfinite(),
        "{units} must be 2 or 3 for a committee, not inf.");
    refuse(learner != null && !simulation.simulate, "{learner} applies only with {simulate}.");
    refuse(
        learner != null && algorithm != Algorithm.BATCH,
        "{learner} applies only with {algorithm batch}.");
    refuse(
        simulation.simulate && isInfinite(),
        "{units inf} cannot be simulated. With {simulate}, give a large odd number, such as {units 21}.");
  }

  private static void refuse(boolean wrong, String template) {
    if (wrong) {
      throw new InputException(Code.CONFLICTING_SETTINGS, template);
    }
  }

  private TheoryResult theory(BayesCurvePage page, double[] alphas) {
    if (machine == Machine.COMMITTEE) {
      return page.of(Committee.of(unitCount(), flip), alphas);
    }
    TreeMachine tree =
        isInfinite()
            ? TreeMachine.infinite(flip)
            : TreeMachine.of(unitCount(), flip, simulation.seed, simulation.threads);
    return page.of(grid -> curve(tree, grid), alphas);
  }

  private List<CurvePoint> curve(TreeMachine tree, double[] alphas) {
    return switch (algorithm) {
      case BATCH -> tree.batch(alphas);
      case ONLINE -> tree.online(alphas);
      case QUERY -> tree.query(alphas);
      case POOL -> tree.pool(poolSize(), alphas);
    };
  }

  private BayesCurvePage.Simulation simulate(double[] alphas, Runs runs) {
    Wiring wiring = machine == Machine.COMMITTEE ? Wiring.FULL : Wiring.TREE;
    Training training =
        switch (algorithm) {
          case BATCH -> learner == Learner.NAIVE ? Training.NAIVE : Training.TAP;
          case ONLINE -> Training.ONLINE;
          case QUERY -> Training.QUERY;
          case POOL -> Training.POOL;
        };
    TeacherStudent experiment =
        new TeacherStudent(
            new Network(wiring, unitCount(), flip), training, simulation.size(), poolSize());
    return new BayesCurvePage.Simulation(experiment, runs.count(), experiment.run(alphas, runs));
  }

  private boolean isInfinite() {
    return "inf".equalsIgnoreCase(units);
  }

  private int unitCount() {
    try {
      return machine == Machine.PERCEPTRON ? 1 : units == null ? 3 : Integer.parseInt(units);
    } catch (NumberFormatException e) {
      throw new InputException(
          Code.BAD_VALUE, "{units} takes a small whole number or inf, not \"%s\".", units);
    }
  }

  private int poolSize() {
    return Objects.requireNonNullElse(pool, 10);
  }

  private String machineName() {
    String name = machine.name().toLowerCase(Locale.ROOT);
    return machine == Machine.PERCEPTRON ? name : name + "-" + (isInfinite() ? "inf" : unitCount());
  }

  private String algorithmName() {
    String name = algorithm.name().toLowerCase(Locale.ROOT);
    return algorithm == Algorithm.POOL ? name + "-" + poolSize() : name;
  }
}
