package io.cavity.pages;

import static io.cavity.report.Figures.brief;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.report.Chart;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.bayes.Committee;
import io.cavity.theory.bayes.Committee.Solution;
import io.cavity.theory.bayes.Committee.Transition;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.networks.Outcome;
import io.cavity.theory.networks.TeacherStudent;
import io.cavity.theory.networks.Training;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What {@code theory curve} shows.
 *
 * @param machine such as perceptron or tree-3
 * @param algorithm such as batch or pool-10
 */
public record BayesCurvePage(
    String machine, String algorithm, double flip, Optional<Simulation> simulation) {

  /** With one outcome for each α of the table, in the same order. */
  public record Simulation(TeacherStudent experiment, int runs, List<Outcome> outcomes) {
    Map<Double, Outcome> byAlpha() {
      return outcomes.stream()
          .collect(Collectors.toMap(Outcome::alpha, o -> o, (o, same) -> o, TreeMap::new));
    }

    String learner() {
      return switch (experiment.training()) {
        case TAP -> "TAP";
        case NAIVE -> "naive";
        case ONLINE, QUERY, POOL -> "online";
      };
    }
  }

  /** Of a perceptron or a tree. The curve is also asked for the chart's finer grid. */
  public TheoryResult of(Function<double[], List<CurvePoint>> curve, double[] alphas) {
    List<CurvePoint> points = curve.apply(alphas);
    boolean sampled = points.stream().anyMatch(point -> point.quadratureError() > 0);
    Grid grid = new Grid();

    for (int i = 0; i < points.size(); i++) {
      CurvePoint point = points.get(i);
      Grid.Row row = theory(grid, point);
      if (sampled) {
        row.digits("quadrature error", point.quadratureError(), 2);
      }
      measured(row, i);
    }

    List<Notice> notices = new ArrayList<>();
    if (points.stream().anyMatch(point -> point.bayesError() == 0)) {
      notices.add(
          Notice.of(
              Code.APPROXIMATE_RESULT,
              "Errors below 1e-323 are too small for a double, and are given as 0."));
    }
    if (simulation.filter(s -> s.experiment().training() == Training.NAIVE).isPresent()) {
      notices.add(
          Notice.of(
              Code.APPROXIMATE_RESULT,
              "The naive learner is not Bayes-optimal, and need not lie on the curve."));
    }
    BayesChart axes = new BayesChart(alphas);
    Chart chart = axes.draw(title(), curve.apply(axes.grid()), List.of(), simulation);
    return TheoryResult.of(page(grid, chart), grid, chart, notices, failures());
  }

  /** Of a fully connected machine. */
  public TheoryResult of(Committee committee, double[] alphas) {
    Transition transition = committee.transition();
    Grid grid = new Grid();

    boolean trapped = false;
    for (int i = 0; i < alphas.length; i++) {
      Solution optimal = committee.optimal(alphas[i]);
      Solution reached = committee.reached(alphas[i]);
      trapped |= reached.isSpecialised() != optimal.isSpecialised();
      Grid.Row row =
          theory(grid, optimal.point())
              .text("phase", phase(optimal))
              .digits("q_d", optimal.specialisation(), 4)
              .hidden("q_a", optimal.shared())
              .hidden("free_entropy", optimal.freeEntropy())
              .hidden("reached_phase", phase(reached))
              .digits("reached error", reached.point().bayesError(), 4)
              .hidden("spinodal", transition.spinodal())
              .hidden("equal_free_entropy", transition.equalFreeEntropy())
              .hidden("instability", transition.instability());
      measured(row, i);
    }

    BayesChart axes = new BayesChart(alphas);
    double[] fine = axes.grid();
    Chart chart =
        axes.draw(title(), committee.optimalCurve(fine), committee.trappedCurve(fine), simulation);
    Page page = page(grid, chart).heading("Specialisation").note(describe(committee));
    List<Notice> notices = trapped ? List.of(trap(transition)) : List.of();
    return TheoryResult.of(page, grid, chart, notices, failures());
  }

  private Grid.Row theory(Grid grid, CurvePoint point) {
    return grid.row()
        .hidden("machine", machine)
        .hidden("algorithm", algorithm)
        .hidden("flip", flip)
        .digits("alpha", point.alpha(), 6)
        .digits("q", point.overlap(), 6)
        .digits("Bayes error", point.bayesError(), 4)
        .digits("Gibbs error", point.gibbsError(), 4);
  }

  private void measured(Grid.Row row, int index) {
    List<Outcome> outcomes = simulation.map(Simulation::outcomes).orElse(List.of());
    if (!outcomes.isEmpty()) {
      Outcome found = outcomes.get(index);
      row.digits("simulated", found.error().mean(), 4)
          .digits("standard error", found.error().standardError(), 2);
      found.leaveOneOut().ifPresent(loo -> row.digits("LOO", loo.mean(), 4));
    }
    row.flag("converged", outcomes.isEmpty() || outcomes.get(index).unconverged() == 0);
  }

  private List<String> failures() {
    return simulation.stream()
        .flatMap(s -> s.outcomes().stream())
        .filter(outcome -> outcome.unconverged() > 0)
        .map(o -> "alpha %s (simulated runs: %s)".formatted(brief(o.alpha()), o.unconverged()))
        .distinct()
        .toList();
  }

  private String title() {
    return "Learning curve: " + machine + ", " + algorithm + (flip > 0 ? ", flip " + flip : "");
  }

  private Page page(Grid grid, Chart chart) {
    Page page =
        new Page(title())
            .heading(title())
            .explain(
                "Alpha is the number of examples for each input. The Bayes error is that of the most probable label, and the Gibbs error that of one draw from the posterior; both are against the teacher's clean labels. Bars are one standard error over the runs.");
    simulation.ifPresent(
        s ->
            page.note(
                "Simulated: the %s learner with %s inputs, in %s runs."
                    .formatted(s.learner(), s.experiment().size(), s.runs())));
    return page.chart(chart).table(grid.table());
  }

  private static String phase(Solution solution) {
    return solution.isSpecialised() ? "specialised" : "symmetric";
  }

  private static String describe(Committee committee) {
    Transition at = committee.transition();
    return at.isContinuous()
        ? "The symmetric branch turns unstable at alpha %s, and the units specialise continuously from there."
            .formatted(brief(at.instability()))
        : "A specialised branch appears at alpha %s (the spinodal). It has the larger free entropy from %s, where q_d jumps to %s. The symmetric branch turns unstable at %s. The reached error is that of the branch that TAP finds from a random start."
            .formatted(
                brief(at.spinodal()),
                brief(at.equalFreeEntropy()),
                brief(committee.specialised(at.equalFreeEntropy()).orElseThrow().specialisation()),
                brief(at.instability()));
  }

  private static Notice trap(Transition at) {
    return Notice.of(
        Code.APPROXIMATE_RESULT,
        "From alpha %s to %s, TAP stays on the symmetric branch, which is not the Bayes-optimal one. Compare a simulation there with the reached error; a small system may escape sooner.",
        brief(at.equalFreeEntropy()),
        brief(at.instability()));
  }
}
