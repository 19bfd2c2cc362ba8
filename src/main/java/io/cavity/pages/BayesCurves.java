package io.cavity.pages;

import static io.cavity.report.Figures.brief;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.numerics.Vectors;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.bayes.Committee;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.bayes.OnlineCommittee;
import io.cavity.theory.networks.Cohort;
import io.cavity.theory.networks.Training;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What {@code theory curve} shows: curves of one machine, in one table and one chart. */
public final class BayesCurves {
  private final double[] alphas;
  private final boolean areSeveral;
  private final BayesChart chart;
  private final Grid grid = new Grid();
  private final List<BayesCurve> curves = new ArrayList<>();
  private final Set<Notice> notices = new LinkedHashSet<>();
  private Optional<String> specialisation = Optional.empty();

  /** If there are several, each row shows its algorithm and learner. */
  public BayesCurves(double[] alphas, boolean areSeveral) {
    this.alphas = alphas.clone();
    this.areSeveral = areSeveral;
    chart = new BayesChart(alphas);
  }

  /** Of a perceptron or a tree. The curve is also asked for the chart's finer grid. */
  public void add(BayesCurve of, Function<double[], List<CurvePoint>> curve) {
    List<CurvePoint> points = curve.apply(alphas);
    boolean sampled = points.stream().anyMatch(point -> point.quadratureError() > 0);
    for (int i = 0; i < points.size(); i++) {
      Grid.Row row = theory(of, points.get(i));
      if (sampled) {
        row.digits("quadrature error", points.get(i).quadratureError(), 2);
      }
      measured(of, row, i);
    }
    if (points.stream().anyMatch(point -> point.bayesError() == 0)) {
      notices.add(
          Notice.of(
              Code.APPROXIMATE_RESULT,
              "Errors below 1e-323 are too small for a double, and are given as 0."));
    }
    if (of.simulation().filter(s -> s.experiment().training() == Training.NAIVE).isPresent()) {
      notices.add(
          Notice.of(
              Code.APPROXIMATE_RESULT,
              "The naive learner is not Bayes-optimal, and need not lie on the curve."));
    }
    drawn(of, curve.apply(chart.grid()), List.of());
  }

  /** Of a fully connected machine in batch. */
  public void add(BayesCurve of, Committee committee) {
    Committee.Transition transition = committee.transition();
    for (int i = 0; i < alphas.length; i++) {
      Committee.Solution optimal = committee.optimal(alphas[i]);
      Committee.Solution reached = committee.reached(alphas[i]);
      if (reached.isSpecialised() != optimal.isSpecialised()) {
        notices.add(trap(transition));
      }
      measured(
          of,
          theory(of, optimal)
              .hidden("free_entropy", optimal.freeEntropy())
              .hidden("reached_phase", phase(reached))
              .digits("reached error", reached.point().bayesError(), 4)
              .hidden("spinodal", transition.spinodal())
              .hidden("equal_free_entropy", transition.equalFreeEntropy())
              .hidden("instability", transition.instability()),
          i);
    }
    specialisation = Optional.of(describe(committee));
    drawn(of, committee.optimalCurve(chart.grid()), committee.trappedCurve(chart.grid()));
  }

  /** Of a fully connected machine online. */
  public void add(BayesCurve of, OnlineCommittee committee) {
    List<Committee.Solution> all = committee.at(Vectors.join(alphas, chart.grid()));
    IntStream.range(0, alphas.length).forEach(i -> measured(of, theory(of, all.get(i)), i));
    if (!all.get(0).isSpecialised()) {
      notices.add(
          Notice.of(
              Code.APPROXIMATE_RESULT,
              "Online, units that start alike stay alike, so the error ends on a plateau. To see them specialise, give {hint 0.05}."));
    }
    drawn(of, all.stream().skip(alphas.length).map(Committee.Solution::point).toList(), List.of());
  }

  private void drawn(BayesCurve of, List<CurvePoint> line, List<CurvePoint> trapped) {
    curves.add(of);
    chart.add(of, line, trapped);
  }

  private Grid.Row theory(BayesCurve of, Committee.Solution solution) {
    return theory(of, solution.point())
        .text("phase", phase(solution))
        .digits("q_d", solution.specialisation(), 4)
        .hidden("q_a", solution.shared());
  }

  private Grid.Row theory(BayesCurve of, CurvePoint point) {
    Grid.Row row =
        grid.row()
            .hidden("machine", of.machine())
            .hidden("algorithm", of.algorithm())
            .hidden("flip", of.flip());
    if (areSeveral) {
      row.text("algorithm", of.algorithm());
      of.simulation().ifPresent(s -> row.text("learner", s.learner().toLowerCase(Locale.ROOT)));
    }
    return row.digits("alpha", point.alpha(), 6)
        .digits("q", point.overlap(), 6)
        .digits("Bayes error", point.bayesError(), 4)
        .digits("Gibbs error", point.gibbsError(), 4);
  }

  private static void measured(BayesCurve of, Grid.Row row, int index) {
    Optional<Cohort> cohort = of.simulation().map(s -> s.cohorts().get(index));
    cohort.ifPresent(
        found -> {
          row.digits("simulated", found.error().mean(), 4)
              .digits("standard error", found.error().standardError(), 2);
          found.leaveOneOut().ifPresent(loo -> row.digits("LOO", loo.mean(), 4));
        });
    row.flag("converged", cohort.filter(found -> found.unconverged() > 0).isEmpty());
  }

  /** Of the one curve or more that have been added. */
  public Page result() {
    BayesCurve first = curves.get(0);
    String title =
        "Learning curve: "
            + first.machine()
            + ", "
            + curves.stream()
                .map(BayesCurve::algorithm)
                .distinct()
                .collect(Collectors.joining(", "))
            + (first.flip() > 0 ? ", flip " + first.flip() : "");
    Page page =
        new Page(title)
            .heading(title)
            .explain(
                "Alpha is the number of examples for each input. The Bayes error is that of the most probable label, and the Gibbs error that of one draw from the posterior; both are against the teacher's clean labels. Bars are one standard error over the runs.");
    for (BayesCurve.Simulation s :
        curves.stream().flatMap(curve -> curve.simulation().stream()).toList()) {
      page.note(
          "Simulated: the %s learner with %s inputs, in %s runs."
              .formatted(s.learner(), s.experiment().size(), s.runs()));
      s.cohorts().stream()
          .filter(cohort -> cohort.unconverged() > 0)
          .forEach(
              o ->
                  page.fail(
                      "alpha %s (simulated runs: %s)"
                          .formatted(brief(o.alpha()), o.unconverged())));
    }
    page.result(grid, chart.draw(title));
    specialisation.ifPresent(text -> page.heading("Specialisation").note(text));
    return page.warn(List.copyOf(notices));
  }

  private static String phase(Committee.Solution solution) {
    return solution.isSpecialised() ? "specialised" : "symmetric";
  }

  private static String describe(Committee committee) {
    Committee.Transition at = committee.transition();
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

  private static Notice trap(Committee.Transition at) {
    return Notice.of(
        Code.APPROXIMATE_RESULT,
        "From alpha %s to %s, TAP stays on the symmetric branch, which is not the Bayes-optimal one. Compare a simulation there with the reached error; a small system may escape sooner.",
        brief(at.equalFreeEntropy()),
        brief(at.instability()));
  }
}
