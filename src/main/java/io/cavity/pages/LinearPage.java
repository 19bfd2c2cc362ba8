package io.cavity.pages;

import static io.cavity.pages.TheorySeries.simulated;
import static io.cavity.report.Chart.column;
import static io.cavity.report.Figures.brief;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Style;
import io.cavity.report.Figures;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.erm.LinearSimulation;
import io.cavity.theory.erm.LinearSimulation.Measured;
import io.cavity.theory.replica.LinearSolution;
import io.cavity.theory.replica.LinearTheory;
import io.cavity.theory.setting.LinearModel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What {@code theory replica} shows. */
public final class LinearPage {

  /** The replicon of a linear programme is exactly 1, which rounding must not make a failure. */
  private static final double MARGINAL = 1e-6;

  private LinearPage() {}

  public static TheoryResult of(LinearTheory theory, double... alphas) {
    return new TheoryResult(new Shown(page(theory, Optional.empty(), alphas)));
  }

  public static Page page(
      LinearTheory theory, Optional<LinearSimulation> simulation, double... alphas) {
    List<LinearSolution> curve = theory.curve(alphas);
    Map<Double, Measured> measured = simulation.map(plan -> plan.curve(alphas)).orElse(Map.of());
    Grid grid = new Grid();
    Page page = introduction(theory.model(), simulation);
    List<LinearSolution> unmeasured = new ArrayList<>();
    for (LinearSolution point : curve) {
      Grid.Row row = row(grid, theory.model(), point);
      Optional<Measured> found = Optional.ofNullable(measured.get(point.alpha()));
      found.ifPresent(figures -> measurements(row, figures));
      boolean converged = point.converged() && (simulation.isEmpty() || found.isPresent());
      row.flag("converged", converged).hidden("iterations", point.iterations());
      if (!point.converged()) {
        page.fail("alpha " + brief(point.alpha()));
      } else if (!converged) {
        page.fail("alpha " + brief(point.alpha()) + " (simulation)");
        unmeasured.add(point);
      }
    }
    Chart chart = chart(theory, curve, measured);
    TheorySeries.unconverged(chart, unmeasured, LinearSolution::alpha, LinearSolution::error);
    double margin = Math.max(MARGINAL, 100 * theory.solver().tolerance());
    return page.result(grid, chart).warn(warnings(curve, margin));
  }

  private static List<Notice> warnings(List<LinearSolution> curve, double margin) {
    List<Notice> all = new ArrayList<>();
    String broken = "Replica symmetry fails at alpha %s: the replicon is above 1.";
    where(curve, point -> point.replicon() > 1 + margin)
        .ifPresent(at -> all.add(Notice.of(Code.APPROXIMATE_RESULT, broken, at)));
    String marginal = "Replica symmetry is only marginally stable at alpha %s: the replicon is 1.";
    where(curve, point -> Math.abs(point.replicon() - 1) <= MARGINAL)
        .ifPresent(at -> all.add(Notice.of(Code.APPROXIMATE_RESULT, marginal, at)));
    String empty = "The penalty holds every weight at zero at alpha %s. Lower {lambda}.";
    where(curve, point -> point.nonzero() == 0)
        .ifPresent(at -> all.add(Notice.of(Code.BAD_VALUE, empty, at)));
    return all;
  }

  private static Page introduction(LinearModel model, Optional<LinearSimulation> simulation) {
    Page page = new Page("Replica theory of a linear model").heading(title(model));
    page.note(
        "lambda %s, rho %s, eta %s, sparsity %s."
            .formatted(
                brief(model.lambda()),
                brief(model.rho()),
                brief(model.eta()),
                brief(model.sparsity())));
    page.explain(
        "Alpha is the number of samples for each weight, m the student's overlap with the teacher, and q its squared length. Eg is "
            + (model.classifies()
                ? "the error rate on new labels, with their noise."
                : "half the mean squared error on new targets, without their noise.")
            + " Replica symmetry is stable while the replicon is below 1.");
    String note = "Simulated: Eg over %s runs with %s weights.";
    simulation.ifPresent(plan -> page.note(note.formatted(plan.runs().count(), plan.size())));
    return page;
  }

  private static String title(LinearModel model) {
    return "Learning with the " + model.loss() + " loss and " + model.penalty() + " penalty";
  }

  private static Grid.Row row(Grid grid, LinearModel model, LinearSolution point) {
    Grid.Row row =
        grid.row()
            .hidden("loss", model.loss().toString())
            .hidden("penalty", model.penalty().toString())
            .hidden("rho", model.rho())
            .hidden("eta", model.eta())
            .hidden("lambda", model.lambda())
            .hidden("s", model.sparsity())
            .digits("alpha", point.alpha(), 6);
    if (!point.converged()) {
      return row;
    }
    row.digits("m", point.m(), 6)
        .digits("q", point.q(), 6)
        .digits("chi", point.chi(), 6)
        .hidden("m_hat", point.mHat())
        .hidden("q_hat", point.qHat())
        .hidden("chi_hat", point.chiHat())
        .digits("Eg", point.error(), 6)
        .digits("train loss", point.trainLoss(), 4)
        .digits("free energy", point.freeEnergy(), 6);
    if (model.selects()) {
      row.digits("nonzero", point.nonzero(), 4);
    } else {
      row.hidden("nonzero", point.nonzero());
    }
    return row.digits("replicon", point.replicon(), 4);
  }

  private static void measurements(Grid.Row row, Measured found) {
    row.digits("simulated", found.error().mean(), 4)
        .digits("standard error", found.error().standardError(), 2)
        .hidden("m_simulated", found.m().mean())
        .hidden("m_standard_error", found.m().standardError())
        .hidden("q_simulated", found.q().mean())
        .hidden("q_standard_error", found.q().standardError());
  }

  private static Optional<String> where(
      List<LinearSolution> curve, Predicate<LinearSolution> fault) {
    Stream<LinearSolution> faulty = curve.stream().filter(fault.and(LinearSolution::converged));
    List<String> alphas = faulty.map(point -> brief(point.alpha())).distinct().toList();
    return alphas.isEmpty() ? Optional.empty() : Optional.of(Figures.firstFew(alphas));
  }

  private static Chart chart(
      LinearTheory theory, List<LinearSolution> curve, Map<Double, Measured> measured) {
    var asked = curve.stream().mapToDouble(LinearSolution::alpha).summaryStatistics();
    boolean wide = asked.getMax() > 100 * asked.getMin();
    List<LinearSolution> line = theory.filledIn(curve, wide);
    double[] errors = column(line, point -> point.converged() ? point.error() : Double.NaN);
    boolean steep = wide && Arrays.stream(errors).noneMatch(error -> error <= 0);
    Axis across = Axis.decadesIf(wide, "alpha, samples for each weight");
    Axis up = Axis.decadesIf(steep, "generalisation error Eg");
    Chart chart = new Chart(title(theory.model()), across, up);
    Style style = asked.getMin() < asked.getMax() ? Style.LINE : Style.LINE_WITH_POINTS;
    chart.add("theory", style, 0, column(line, LinearSolution::alpha), errors);
    return simulated(chart, "simulated", 1, measured, Measured::error);
  }
}
