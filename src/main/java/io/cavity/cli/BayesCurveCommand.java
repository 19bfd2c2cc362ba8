package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.pages.BayesCurve;
import io.cavity.pages.BayesCurves;
import io.cavity.report.Page;
import io.cavity.theory.Runs;
import io.cavity.theory.bayes.Committee;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.bayes.OnlineCommittee;
import io.cavity.theory.bayes.TreeMachine;
import io.cavity.theory.networks.Network;
import io.cavity.theory.networks.TeacherStudent;
import io.cavity.theory.networks.Training;
import io.cavity.theory.networks.Wiring;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "curve",
    description = "The Bayes learning curve of a perceptron or a committee machine.",
    footer = "cavity theory curve --machine tree --alpha 1:8:1 --simulate --plot curve.png")
final class BayesCurveCommand extends ChartCommand {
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
      split = ",",
      description = "batch, online, query or pool, or several with commas. Default: batch.")
  @Nullable List<Algorithm> algorithms;

  @Option(
      names = "--hint",
      paramLabel = "Q",
      description = "The overlap that a committee starts from, online or with a pool. Default: 0.")
  double hint;

  @Option(
      names = "--max-iterations",
      order = 36,
      paramLabel = "N",
      description = "Of a simulated batch learner. Default: 3000.")
  @Nullable Integer maxIterations;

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
      split = ",",
      description = "The simulated batch learner: tap, naive or tap,naive. Default: tap.")
  @Nullable List<Learner> learners;

  @Mixin SimulationFlags simulation = new SimulationFlags();

  @Override
  Page compute(Console console) {
    double[] alphas = NumberList.parse("alpha", alpha);
    Arrays.stream(alphas).forEach(value -> Require.notNegative("{alpha}", value));
    refuseWhatDoesNotApply();
    Optional<Runs> runs = simulation.runs(console);
    List<Training> trainings = algorithms().stream().flatMap(this::trainings).toList();
    // Every experiment is made, and so checked, before any is run.
    runs.ifPresent(plan -> trainings.forEach(this::experiment));
    List<String> names = trainings.stream().map(this::algorithmName).toList();
    BayesCurves curves = new BayesCurves(machineName(), flip, hint, names, alphas);
    for (Training training : trainings) {
      String name = algorithmName(training);
      Optional<BayesCurve> measured =
          runs.map(plan -> curves.simulate(name, experiment(training), plan));
      add(curves, measured.orElse(new BayesCurve(name, training, List.of())));
    }
    return curves.result();
  }

  private List<Algorithm> algorithms() {
    return algorithms == null ? List.of(Algorithm.BATCH) : algorithms.stream().distinct().toList();
  }

  private Stream<Training> trainings(Algorithm algorithm) {
    return algorithm != Algorithm.BATCH
        ? Stream.of(Training.valueOf(algorithm.name()))
        : learners == null
            ? Stream.of(Training.TAP)
            : learners.stream().distinct().map(learner -> Training.valueOf(learner.name()));
  }

  private void refuseWhatDoesNotApply() {
    refuse(
        units != null && machine == Machine.PERCEPTRON,
        "{units} applies only with {machine tree} or committee.");
    refuse(
        pool != null && !algorithms().contains(Algorithm.POOL),
        "{pool} applies only with {algorithm pool}.");
    refuse(
        algorithms().contains(Algorithm.POOL) && machine == Machine.TREE,
        "{algorithm pool} applies to the perceptron and the committee. A tree has {algorithm query}.");
    refuse(
        machine == Machine.COMMITTEE && algorithms().contains(Algorithm.QUERY),
        "{algorithm query} cannot tell a committee's units apart, since it puts all their fields at 0. Use {algorithm pool}.");
    refuse(
        hint != 0
            && (machine != Machine.COMMITTEE || algorithms().equals(List.of(Algorithm.BATCH))),
        "{hint} applies only with {machine committee}, and {algorithm online} or pool.");
    refuse(
        maxIterations != null && !(simulation.simulate && algorithms().contains(Algorithm.BATCH)),
        "{max-iterations} applies only with {simulate} and {algorithm batch}.");
    refuse(
        machine == Machine.COMMITTEE && isInfinite(),
        "{units} must be 2 or 3 for a committee, not inf.");
    refuse(learners != null && !simulation.simulate, "{learner} applies only with {simulate}.");
    refuse(
        learners != null && !algorithms().contains(Algorithm.BATCH),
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

  private void add(BayesCurves curves, BayesCurve of) {
    if (machine != Machine.COMMITTEE) {
      TreeMachine tree =
          isInfinite()
              ? TreeMachine.infinite(flip)
              : TreeMachine.of(unitCount(), flip, simulation.seed, simulation.threads);
      curves.add(of, grid -> curve(tree, of.training(), grid));
    } else if (of.training().isBatch()) {
      curves.add(of, Committee.of(unitCount(), flip));
    } else {
      curves.add(
          of,
          OnlineCommittee.of(unitCount(), flip, hint)
              .fromPool(of.training() == Training.POOL ? poolSize() : 1));
    }
  }

  private List<CurvePoint> curve(TreeMachine tree, Training training, double[] alphas) {
    return switch (training) {
      case TAP, NAIVE -> tree.batch(alphas);
      case ONLINE -> tree.online(alphas);
      case QUERY -> tree.query(alphas);
      case POOL -> tree.pool(poolSize(), alphas);
    };
  }

  private TeacherStudent experiment(Training training) {
    return new TeacherStudent(
        new Network(machine == Machine.COMMITTEE ? Wiring.FULL : Wiring.TREE, unitCount(), flip),
        training,
        simulation.size(),
        poolSize(),
        training.isBatch() ? 0 : hint,
        Objects.requireNonNullElse(maxIterations, TeacherStudent.USUAL_ITERATIONS));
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

  private String algorithmName(Training training) {
    String name = training.isBatch() ? "batch" : training.name().toLowerCase(Locale.ROOT);
    return training == Training.POOL ? name + "-" + poolSize() : name;
  }
}
