package io.cavity.pages;

import static io.cavity.report.Figures.brief;

import io.cavity.io.Json;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.Estimate;
import io.cavity.theory.erm.LinearSimulation;
import io.cavity.theory.erm.LinearSimulation.Measured;
import io.cavity.theory.replica.LinearSolution;
import io.cavity.theory.replica.LinearTheory;
import io.cavity.theory.setting.LinearModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code theory replica} shows. */
public final class LinearPage {
  private static final int LINE_POINTS = 100;

  /** The replicon of a linear programme is exactly 1, which rounding must not make a failure. */
  private static final double MARGINAL = 1e-6;

  private LinearPage() {}

  public static TheoryResult of(LinearTheory theory, double... alphas) {
    return of(theory, Optional.empty(), alphas);
  }

  public static TheoryResult of(
      LinearTheory theory, Optional<LinearSimulation> simulation, double... alphas) {
    List<LinearSolution> curve = theory.curve(alphas);
    Map<Double, Measured> measured = new TreeMap<>();
    simulation.ifPresent(
        plan -> {
          Arrays.stream(alphas).forEach(plan::samples); // refuses before the long work
          Arrays.stream(alphas)
              .distinct()
              .forEach(alpha -> plan.at(alpha).ifPresent(found -> measured.put(alpha, found)));
        });
    Grid grid = new Grid();
    List<String> failures = new ArrayList<>();
    for (LinearSolution point : curve) {
      Grid.Row row = row(grid, theory.model(), point);
      Optional<Measured> found = Optional.ofNullable(measured.get(point.alpha()));
      found.ifPresent(figures -> measurements(row, figures));
      boolean converged = point.converged() && (simulation.isEmpty() || found.isPresent());
      row.flag("converged", converged).hidden("iterations", number(point.iterations()));
      if (!converged) {
        failures.add("alpha " + brief(point.alpha()) + (point.converged() ? " (simulation)" : ""));
      }
    }
    Chart chart = chart(theory, curve, measured);
    Page page = introduction(theory.model(), simulation).chart(chart).table(grid.table());
    return TheoryResult.of(
        page, grid, chart, warnings(curve, theory), failures.stream().distinct().toList());
  }

  private static Page introduction(LinearModel model, Optional<LinearSimulation> simulation) {
    Page page =
        new Page("Replica theory of a linear model")
            .heading("Learning with the " + name(model))
            .note(
                "lambda %s, rho %s, eta %s, sparsity %s."
                    .formatted(
                        brief(model.lambda()),
                        brief(model.rho()),
                        brief(model.eta()),
                        brief(model.sparsity())))
            .explain(
                "Alpha is the number of samples for each weight, m the student's overlap with the teacher, and q its squared length. Eg is "
                    + (model.classifies()
                        ? "the error rate on new labels, with their noise."
                        : "half the mean squared error on new targets, without their noise.")
                    + " Replica symmetry is stable while the replicon is below 1.");
    simulation.ifPresent(
        plan ->
            page.note(
                "Simulated: Eg over %s runs with %s weights."
                    .formatted(plan.runs().count(), plan.size())));
    return page;
  }

  private static String name(LinearModel model) {
    return model.loss() + " loss and " + model.penalty() + " penalty";
  }

  private static Grid.Row row(Grid grid, LinearModel model, LinearSolution point) {
    Grid.Row row =
        grid.row()
            .hidden("loss", new Json.Text(model.loss().toString()))
            .hidden("penalty", new Json.Text(model.penalty().toString()))
            .hidden("rho", number(model.rho()))
            .hidden("eta", number(model.eta()))
            .hidden("lambda", number(model.lambda()))
            .hidden("s", number(model.sparsity()))
            .digits("alpha", point.alpha(), 6);
    if (!point.converged()) {
      return row;
    }
    row.digits("m", point.m(), 6)
        .digits("q", point.q(), 6)
        .digits("chi", point.chi(), 6)
        .hidden("m_hat", number(point.mHat()))
        .hidden("q_hat", number(point.qHat()))
        .hidden("chi_hat", number(point.chiHat()))
        .digits("Eg", point.error(), 6)
        .digits("train loss", point.trainLoss(), 4)
        .digits("free energy", point.freeEnergy(), 6);
    if (model.selects()) {
      row.digits("nonzero", point.nonzero(), 4);
    } else {
      row.hidden("nonzero", number(point.nonzero()));
    }
    return row.digits("replicon", point.replicon(), 4);
  }

  private static void measurements(Grid.Row row, Measured found) {
    row.digits("simulated", found.error().mean(), 4)
        .digits("standard error", found.error().standardError(), 2)
        .hidden("m_simulated", number(found.m().mean()))
        .hidden("m_standard_error", number(found.m().standardError()))
        .hidden("q_simulated", number(found.q().mean()))
        .hidden("q_standard_error", number(found.q().standardError()));
  }

  private static Json number(double value) {
    return new Json.Numeral(value);
  }

  private static List<String> warnings(List<LinearSolution> curve, LinearTheory theory) {
    double margin = Math.max(MARGINAL, 100 * theory.solver().tolerance());
    List<LinearSolution> solved = curve.stream().filter(LinearSolution::converged).toList();
    List<String> warnings = new ArrayList<>();
    where(solved.stream().filter(point -> point.replicon() > 1 + margin).toList())
        .map(at -> "Replica symmetry fails at " + at + ": the replicon is above 1.")
        .ifPresent(warnings::add);
    where(solved.stream().filter(point -> Math.abs(point.replicon() - 1) <= MARGINAL).toList())
        .map(at -> "Replica symmetry is only marginally stable at " + at + ": the replicon is 1.")
        .ifPresent(warnings::add);
    where(solved.stream().filter(point -> point.nonzero() == 0).toList())
        .map(at -> "The penalty holds every weight at zero at " + at + ". Lower {lambda}.")
        .ifPresent(warnings::add);
    return warnings;
  }

  private static Optional<String> where(List<LinearSolution> points) {
    List<String> alphas = points.stream().map(point -> brief(point.alpha())).distinct().toList();
    String first = String.join(", ", alphas.stream().limit(5).toList());
    String more = alphas.size() > 5 ? " and " + (alphas.size() - 5) + " more" : "";
    return alphas.isEmpty() ? Optional.empty() : Optional.of("alpha " + first + more);
  }

  private static Chart chart(
      LinearTheory theory, List<LinearSolution> curve, Map<Double, Measured> measured) {
    double low = curve.stream().mapToDouble(LinearSolution::alpha).min().orElseThrow();
    double high = curve.stream().mapToDouble(LinearSolution::alpha).max().orElseThrow();
    boolean wide = high > 100 * low;
    double[] between =
        IntStream.range(1, low < high ? LINE_POINTS : 1)
            .mapToDouble(i -> (double) i / LINE_POINTS)
            .map(t -> wide ? Math.pow(low, 1 - t) * Math.pow(high, t) : low + t * (high - low))
            .toArray();
    List<LinearSolution> fine =
        Stream.concat(curve.stream(), theory.curve(between).stream())
            .sorted(Comparator.comparingDouble(LinearSolution::alpha))
            .toList();
    double[] line = fine.stream().mapToDouble(LinearSolution::alpha).toArray();
    double[] errors =
        fine.stream()
            .mapToDouble(point -> point.converged() ? point.error() : Double.NaN)
            .toArray();
    boolean steep = wide && Arrays.stream(errors).noneMatch(error -> error <= 0);
    List<Estimate> points = measured.values().stream().map(Measured::error).toList();
    return new Chart(
            "Learning with the " + name(theory.model()),
            new Axis("alpha, samples for each weight", wide ? Scale.DECADES : Scale.LINEAR),
            new Axis("generalisation error Eg", steep ? Scale.DECADES : Scale.LINEAR))
        .add("theory", low < high ? Style.LINE : Style.LINE_WITH_POINTS, 0, line, errors)
        .add(
            "simulated",
            Style.POINTS,
            1,
            measured.keySet().stream().mapToDouble(Double::doubleValue).toArray(),
            points.stream().mapToDouble(Estimate::mean).toArray(),
            points.stream().mapToDouble(Estimate::standardError).toArray());
  }
}
