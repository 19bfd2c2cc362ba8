package io.cavity.pages;

import static io.cavity.report.Figures.brief;

import io.cavity.io.Json;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.Runs;
import io.cavity.theory.erm.TwoLayerSimulation;
import io.cavity.theory.erm.TwoLayerSimulation.Measured;
import io.cavity.theory.replica.TwoLayerPoint;
import io.cavity.theory.replica.TwoLayerPoint.Solution;
import io.cavity.theory.replica.TwoLayerTheory;
import io.cavity.theory.setting.Scenario;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What {@code theory two-layer} shows. */
public final class TwoLayerPage {
  private static final double ROUGH = 1e-3;
  private static final int LINE_POINTS = 40;

  private final TwoLayerTheory theory;
  private final Scenario scenario;
  private final List<TwoLayerPoint> points;
  private final Map<Double, Measured> measured = new TreeMap<>();
  private final List<String> failures = new ArrayList<>();

  private TwoLayerPage(TwoLayerTheory theory, double[] alphas) {
    this.theory = theory;
    scenario = theory.scenario();
    points = theory.at(alphas);
    points.stream()
        .filter(point -> point.solution().isEmpty())
        .forEach(point -> failures.add("alpha " + brief(point.alpha())));
  }

  public static TheoryResult of(TwoLayerTheory theory, double[] alphas) {
    return new TwoLayerPage(theory, alphas).result();
  }

  /** With networks of this input dimension, trained from near each solution. */
  public static TheoryResult of(TwoLayerTheory theory, double[] alphas, int size, Runs runs) {
    TwoLayerSimulation simulation = new TwoLayerSimulation(theory.scenario(), size);
    Arrays.stream(alphas)
        .filter(alpha -> alpha > 0)
        .forEach(alpha -> simulation.require(alpha, runs));
    TwoLayerPage page = new TwoLayerPage(theory, alphas);
    for (TwoLayerPoint point : page.points) {
      point
          .solution()
          .ifPresent(
              s ->
                  page.note(
                      point.alpha(), simulation.run(point.alpha(), s.m(), s.a(), s.b(), runs)));
    }
    return page.result();
  }

  private void note(double alpha, Optional<Measured> outcome) {
    outcome.ifPresent(figures -> measured.put(alpha, figures));
    if (outcome.filter(figures -> figures.unconverged() == 0).isEmpty()) {
      failures.add("the simulation of alpha " + brief(alpha));
    }
  }

  private TheoryResult result() {
    Grid grid = new Grid();
    points.forEach(point -> fill(grid.row(), point));
    List<String> warnings = new ArrayList<>();
    warn(
        warnings,
        s -> s.replicon() >= 1,
        "Replica symmetry fails, since the replicon is not below 1");
    warn(warnings, Solution::jumps, "Replica symmetry fails, since an example's minimiser jumps");
    warn(
        warnings,
        s -> s.quadratureError() > ROUGH,
        "The quadrature is coarser than 0.001 (see quadrature_error)");
    Chart chart = chart();
    Page page =
        new Page("A two-layer network on spiked data")
            .heading("Replica-symmetric theory: " + scenario.name())
            .explain(
                "Alpha is the number of examples for each input. The overlaps m say how far each unit has found each spike. The theory holds where the replicon is below 1 and no minimiser jumps.")
            .chart(chart)
            .table(grid.table());
    return TheoryResult.of(page, grid, chart, warnings, failures);
  }

  private void warn(List<String> warnings, Predicate<Solution> fault, String text) {
    String where =
        points.stream()
            .filter(point -> point.solution().filter(fault).isPresent())
            .map(point -> brief(point.alpha()))
            .collect(Collectors.joining(", "));
    if (!where.isEmpty()) {
      warnings.add(text + ", at alpha " + where + ". The result is only an approximation there.");
    }
  }

  private void fill(Grid.Row row, TwoLayerPoint point) {
    row.hidden("case", new Json.Text(scenario.name())).brief("alpha", point.alpha());
    hide(row, "rho", scenario.data().rho());
    row.hidden("eta", new Json.Numeral(scenario.data().eta()))
        .hidden("lambda", new Json.Numeral(scenario.network().lambda()))
        .hidden("train_a", new Json.Numeral(scenario.network().trainsA() ? 1 : 0))
        .hidden("lambda_a", new Json.Numeral(scenario.network().lambdaA()));
    if (scenario.data().isBinary()) {
      double plus =
          scenario.data().clusters().stream()
              .mapToDouble(c -> c.label() > 0 ? c.probability() : 0)
              .sum();
      row.hidden("p_plus", new Json.Numeral(plus));
    }
    point.solution().ifPresent(solution -> fill(row, solution));
    Measured figures = measured.get(point.alpha());
    if (figures != null) {
      row.number("simulated", figures.testLoss().mean(), 5)
          .number("standard error", figures.testLoss().standardError(), 5)
          .hidden("simulated_train_loss", new Json.Numeral(figures.trainLoss().mean()))
          .hidden("simulated_free_energy", new Json.Numeral(figures.freeEnergy().mean()))
          .count("unconverged runs", figures.unconverged());
      if (scenario.data().isBinary()) {
        row.hidden("simulated_error", new Json.Numeral(figures.errorRate().mean()));
      }
    }
    row.flag("converged", point.solution().isPresent())
        .hidden("iterations", new Json.Numeral(point.iterations()));
  }

  private static void fill(Grid.Row row, Solution s) {
    boolean scalar = s.m().length == 1 && s.m()[0].length == 1;
    for (int i = 0; i < s.m().length; i++) {
      for (int j = 0; j < s.m()[i].length; j++) {
        row.number("m" + suffix(scalar, i, j), s.m()[i][j], 5);
        row.hidden("m_hat" + suffix(scalar, i, j), new Json.Numeral(s.mHat()[i][j]));
      }
      for (int j = i; j < s.m().length; j++) {
        String at = suffix(s.m().length == 1, i, j);
        row.hidden("q" + at, new Json.Numeral(s.q()[i][j]))
            .hidden("chi" + at, new Json.Numeral(s.chi()[i][j]))
            .hidden("q_hat" + at, new Json.Numeral(s.qHat()[i][j]))
            .hidden("chi_hat" + at, new Json.Numeral(s.chiHat()[i][j]));
      }
    }
    if (scalar) {
      row.number("q", s.q()[0][0], 5).number("b", s.b()[0], 5);
    }
    hide(row, "a", s.a());
    hide(row, "b", s.b());
    row.number("error", s.errorRate(), 5)
        .number("test loss", s.testLoss(), 5)
        .number("train loss", s.trainLoss(), 5)
        .number("free energy", s.freeEnergy(), 5)
        .number("replicon", s.replicon(), 4)
        .flag("stable", s.isStable())
        .hidden("quadrature_error", new Json.Numeral(s.quadratureError()));
  }

  private static String suffix(boolean scalar, int i, int j) {
    return scalar ? "" : "" + (i + 1) + (j + 1);
  }

  private static void hide(Grid.Row row, String key, double[] values) {
    for (int i = 0; i < values.length; i++) {
      row.hidden(key + (values.length == 1 ? "" : i + 1), new Json.Numeral(values[i]));
    }
  }

  private Chart chart() {
    List<TwoLayerPoint> line = line();
    double[] alphas = line.stream().mapToDouble(TwoLayerPoint::alpha).toArray();
    Style style = line.size() >= LINE_POINTS / 2 ? Style.LINE : Style.LINE_WITH_POINTS;
    double[] simulated = measured.keySet().stream().mapToDouble(alpha -> alpha).toArray();
    Chart chart =
        new Chart(
            "Two-layer network: " + scenario.name(),
            new Axis("α, examples for each input", Scale.LINEAR),
            new Axis("loss", Scale.LINEAR));
    return chart
        .add("test, theory", style, 0, alphas, column(line, Solution::testLoss))
        .add("training, theory", style, 1, alphas, column(line, Solution::trainLoss))
        .add(
            "test, simulated",
            Style.POINTS,
            2,
            simulated,
            column(m -> m.testLoss().mean()),
            column(m -> m.testLoss().standardError()))
        .add(
            "training, simulated",
            Style.POINTS,
            3,
            simulated,
            column(m -> m.trainLoss().mean()),
            column(m -> m.trainLoss().standardError()));
  }

  /** One convex, smooth unit is cheap enough for more points than were asked for. */
  private List<TwoLayerPoint> line() {
    List<TwoLayerPoint> sorted =
        points.stream().sorted(Comparator.comparingDouble(TwoLayerPoint::alpha)).toList();
    double low = sorted.get(0).alpha();
    double ratio = sorted.get(sorted.size() - 1).alpha() / low;
    boolean cheap =
        scenario.network().units() == 1
            && scenario.network().isConvex()
            && !scenario.network().hasCorners();
    return cheap && ratio > 1 && sorted.size() < LINE_POINTS / 2
        ? theory.at(
            IntStream.rangeClosed(0, LINE_POINTS)
                .mapToDouble(i -> low * Math.pow(ratio, (double) i / LINE_POINTS))
                .toArray())
        : sorted;
  }

  private static double[] column(List<TwoLayerPoint> line, ToDoubleFunction<Solution> figure) {
    return line.stream()
        .mapToDouble(point -> point.solution().map(figure::applyAsDouble).orElse(Double.NaN))
        .toArray();
  }

  private double[] column(ToDoubleFunction<Measured> figure) {
    return measured.values().stream().mapToDouble(figure).toArray();
  }
}
