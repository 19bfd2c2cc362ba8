package io.cavity.pages;

import static io.cavity.pages.TheorySeries.simulated;
import static io.cavity.report.Chart.column;
import static io.cavity.report.Figures.brief;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Style;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.Estimate;
import io.cavity.theory.erm.TwoLayerSimulation;
import io.cavity.theory.erm.TwoLayerSimulation.Run;
import io.cavity.theory.replica.TwoLayerPoint;
import io.cavity.theory.replica.TwoLayerPoint.Solution;
import io.cavity.theory.replica.TwoLayerTheory;
import io.cavity.theory.setting.Scenario;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What {@code theory two-layer} shows. */
public final class TwoLayerPage {
  private static final double ROUGH = 1e-3;
  private static final int LINE_POINTS = 40;

  private final TwoLayerTheory theory;
  private final Scenario scenario;
  private final List<TwoLayerPoint> points;

  /** The runs that converged, at each α where they are enough for an estimate. */
  private final Map<Double, List<Run>> trained = new TreeMap<>();

  private final List<TwoLayerPoint> failed = new ArrayList<>();
  private final Page page = new Page("A two-layer network on spiked data");

  private TwoLayerPage(TwoLayerTheory theory, List<TwoLayerPoint> points) {
    this.theory = theory;
    this.points = points;
    scenario = theory.scenario();
  }

  /** A simulation trains the scenario's networks from near each solution. */
  public static Page of(
      TwoLayerTheory theory, Optional<TwoLayerSimulation> simulation, double[] alphas) {
    simulation.ifPresent(plan -> Arrays.stream(alphas).filter(a -> a > 0).forEach(plan::require));
    return new TwoLayerPage(theory, theory.at(alphas)).result(simulation);
  }

  /** The simulation may not import the theory, so its starts are handed over here. */
  private void simulate(TwoLayerSimulation simulation, TwoLayerPoint point, Grid.Row row) {
    Solution from = point.solution().orElseThrow();
    List<Run> runs = simulation.run(point.alpha(), from.m(), from.a(), from.b());
    if (runs.size() >= 2) {
      trained.put(point.alpha(), runs);
      measurements(row, runs, simulation.runs().count());
    }
    if (runs.size() < simulation.runs().count()) {
      page.fail("the simulation of alpha " + brief(point.alpha()));
      failed.add(point);
    }
  }

  private Page result(Optional<TwoLayerSimulation> simulation) {
    points.stream()
        .filter(point -> point.solution().isEmpty())
        .forEach(point -> page.fail("alpha " + brief(point.alpha())));
    Grid grid = new Grid();
    for (TwoLayerPoint point : points) {
      Grid.Row row = row(grid, point);
      if (point.solution().isPresent() && simulation.isPresent()) {
        simulate(simulation.get(), point, row);
      }
      row.flag("converged", point.solution().isPresent()).hidden("iterations", point.iterations());
    }
    page.heading("Replica-symmetric theory: " + scenario.name())
        .explain(
            "Alpha is the number of examples for each input. The overlaps m say how far each unit has found each spike. The theory holds where the replicon is below 1 and no minimiser jumps.")
        .result(grid, chart());

    warn(s -> s.replicon() >= 1, "Replica symmetry fails, since the replicon is not below 1");
    warn(Solution::jumps, "Replica symmetry fails, since an example's minimiser jumps");
    warn(
        s -> s.quadratureError() > ROUGH,
        "The quadrature is coarser than 0.001 (see quadrature_error)");
    return page;
  }

  private void warn(Predicate<Solution> fault, String text) {
    String where =
        points.stream()
            .filter(point -> point.solution().filter(fault).isPresent())
            .map(point -> brief(point.alpha()))
            .collect(Collectors.joining(", "));
    if (!where.isEmpty()) {
      String template = "%s, at alpha %s. The result is only an approximation there.";
      page.warn(List.of(Notice.of(Code.APPROXIMATE_RESULT, template, text, where)));
    }
  }

  private Grid.Row row(Grid grid, TwoLayerPoint point) {
    Grid.Row row = grid.row().hidden("case", scenario.name()).brief("alpha", point.alpha());
    hide(row, "rho", scenario.data().rho());
    row.hidden("eta", scenario.data().eta())
        .hidden("lambda", scenario.network().lambda())
        .hidden("train_a", scenario.network().trainsA() ? 1 : 0)
        .hidden("lambda_a", scenario.network().lambdaA());
    if (scenario.data().isBinary()) {
      row.hidden("p_plus", scenario.data().positiveShare());
    }
    point.solution().ifPresent(solution -> fill(row, solution));
    return row;
  }

  private void measurements(Grid.Row row, List<Run> runs, int tried) {
    Estimate testLoss = Estimate.of(runs, Run::testLoss);
    row.number("simulated", testLoss.mean(), 5)
        .number("standard error", testLoss.standardError(), 5)
        .hidden("simulated_train_loss", Estimate.of(runs, Run::trainLoss).mean())
        .hidden("simulated_free_energy", Estimate.of(runs, Run::freeEnergy).mean())
        .count("unconverged runs", tried - runs.size());
    if (scenario.data().isBinary()) {
      row.hidden("simulated_error", Estimate.of(runs, Run::errorRate).mean());
    }
  }

  private static void fill(Grid.Row row, Solution s) {
    boolean scalar = s.m().length == 1 && s.m()[0].length == 1;
    for (int i = 0; i < s.m().length; i++) {
      for (int j = 0; j < s.m()[i].length; j++) {
        row.number("m" + suffix(scalar, i, j), s.m()[i][j], 5);
        row.hidden("m_hat" + suffix(scalar, i, j), s.mHat()[i][j]);
      }
      for (int j = i; j < s.m().length; j++) {
        String at = suffix(s.m().length == 1, i, j);
        row.hidden("q" + at, s.q()[i][j])
            .hidden("chi" + at, s.chi()[i][j])
            .hidden("q_hat" + at, s.qHat()[i][j])
            .hidden("chi_hat" + at, s.chiHat()[i][j]);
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
        .hidden("quadrature_error", s.quadratureError());
  }

  private static String suffix(boolean scalar, int i, int j) {
    return scalar ? "" : "" + (i + 1) + (j + 1);
  }

  private static void hide(Grid.Row row, String key, double[] values) {
    for (int i = 0; i < values.length; i++) {
      row.hidden(key + (values.length == 1 ? "" : i + 1), values[i]);
    }
  }

  private Chart chart() {
    List<TwoLayerPoint> line = theory.filledIn(points, LINE_POINTS);
    double[] alphas = column(line, TwoLayerPoint::alpha);
    Style style = line.size() >= LINE_POINTS / 2 ? Style.LINE : Style.LINE_WITH_POINTS;
    Axis across = Axis.linear("α, examples for each input");
    Chart chart = new Chart("Two-layer network: " + scenario.name(), across, Axis.linear("loss"));
    chart.add("test, theory", style, 0, alphas, solved(line, Solution::testLoss));
    chart.add("training, theory", style, 1, alphas, solved(line, Solution::trainLoss));
    simulated(chart, "test, simulated", 2, trained, runs -> Estimate.of(runs, Run::testLoss));
    simulated(chart, "training, simulated", 3, trained, runs -> Estimate.of(runs, Run::trainLoss));
    return TheorySeries.unconverged(chart, failed, TwoLayerPoint::alpha, this::testLoss);
  }

  /** As simulated, or else in theory. */
  private double testLoss(TwoLayerPoint point) {
    List<Run> runs = trained.get(point.alpha());
    return runs == null
        ? point.solution().orElseThrow().testLoss()
        : Estimate.of(runs, Run::testLoss).mean();
  }

  private static double[] solved(List<TwoLayerPoint> line, Function<Solution, Double> figure) {
    return column(line, point -> point.solution().map(figure).orElse(Double.NaN));
  }
}
