package io.cavity.pages;

import static io.cavity.report.Figures.brief;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.numerics.Vectors;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import io.cavity.theory.Runs;
import io.cavity.theory.bayes.Committee;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.bayes.OnlineCommittee;
import io.cavity.theory.networks.Cohort;
import io.cavity.theory.networks.TeacherStudent;
import io.cavity.theory.networks.Training;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What {@code theory curve} shows: curves of one machine, in one table and one chart. */
public final class BayesCurves {
  private final String machine;
  private final double flip;
  private final double hint;
  private final double[] alphas;
  private final boolean areSeveral;
  private final String title;
  private final Page page;
  private final BayesChart chart;
  private final Grid grid = new Grid();
  private final Set<Notice> notices = new LinkedHashSet<>();
  private Optional<String> specialisation = Optional.empty();

  /**
   * If there are several curves, each row shows its algorithm and learner.
   *
   * @param machine such as perceptron or tree-3
   * @param hint the overlap that a committee starts from, unless it learns in batch
   * @param algorithms of each curve that will be added
   */
  public BayesCurves(
      String machine, double flip, double hint, List<String> algorithms, double[] alphas) {
    this.machine = machine;
    this.flip = flip;
    this.hint = hint;
    this.alphas = alphas.clone();
    areSeveral = algorithms.size() > 1;
    String ways = String.join(", ", new LinkedHashSet<>(algorithms));
    title =
        "Learning curve: "
            + machine
            + ", "
            + ways
            + (flip > 0 ? ", flip " + flip : "")
            + (hint > 0 ? ", hint " + hint : "");
    page = new Page(title).heading(title);
    page.explain(
        "Alpha is the number of examples for each input. The Bayes error is that of the most probable label, and the Gibbs error that of one draw from the posterior; both are against the teacher's clean labels. Bars are one standard error over the runs.");
    chart = new BayesChart(alphas);
  }

  /** Measures a curve that is about to be added. */
  public BayesCurve simulate(String algorithm, TeacherStudent experiment, Runs runs) {
    BayesCurve of = new BayesCurve(algorithm, experiment.training(), experiment.run(alphas, runs));
    String note = "Simulated: the %s learner with %s inputs, in %s runs.";
    page.note(note.formatted(of.learner(), experiment.size(), runs.count()));
    for (Cohort cohort : of.cohorts()) {
      if (cohort.unconverged() > 0) {
        page.fail(
            "alpha %s (simulated runs: %s)".formatted(brief(cohort.alpha()), cohort.unconverged()));
      }
    }
    return of;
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
      warn("Errors below 1e-323 are too small for a double, and are given as 0.");
    }
    if (of.training() == Training.NAIVE) {
      warn("The naive learner is not Bayes-optimal, and need not lie on the curve.");
    }
    chart.add(of, curve.apply(chart.grid()), List.of());
  }

  /** Of a fully connected machine in batch. */
  public void add(BayesCurve of, Committee committee) {
    Committee.Transition transition = committee.transition();
    for (int i = 0; i < alphas.length; i++) {
      Committee.Solution optimal = committee.optimal(alphas[i]);
      Committee.Solution reached = committee.reached(alphas[i]);
      if (reached.isSpecialised() != optimal.isSpecialised()) {
        warn(
            "From alpha %s to %s, TAP stays on the symmetric branch, which is not the Bayes-optimal one. Compare a simulation there with the reached error; a small system may escape sooner.",
            brief(transition.equalFreeEntropy()), brief(transition.instability()));
      }
      Grid.Row row =
          theory(of, optimal)
              .hidden("free_entropy", optimal.freeEntropy())
              .hidden("reached_phase", phase(reached))
              .digits("reached error", reached.point().bayesError(), 4)
              .hidden("spinodal", transition.spinodal())
              .hidden("equal_free_entropy", transition.equalFreeEntropy())
              .hidden("instability", transition.instability());
      measured(of, row, i);
    }
    specialisation = Optional.of(describe(committee));
    chart.add(of, committee.optimalCurve(chart.grid()), committee.trappedCurve(chart.grid()));
  }

  /** Of a fully connected machine, online or with a pool. */
  public void add(BayesCurve of, OnlineCommittee committee) {
    List<Committee.Solution> all = committee.at(Vectors.join(alphas, chart.grid()));
    IntStream.range(0, alphas.length)
        .forEach(i -> measured(of, theory(of, all.get(i)).hidden("hint", hint), i));
    if (!all.get(0).isSpecialised()) {
      warn(
          "Online, units that start alike stay alike, so the error ends on a plateau. To see them specialise, give {hint 0.05}.");
    }
    chart.add(
        of, all.stream().skip(alphas.length).map(Committee.Solution::point).toList(), List.of());
  }

  private void warn(String template, Object... values) {
    notices.add(Notice.of(Code.APPROXIMATE_RESULT, template, values));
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
            .hidden("machine", machine)
            .hidden("algorithm", of.algorithm())
            .hidden("flip", flip);
    if (areSeveral) {
      row.text("algorithm", of.algorithm());
      if (!of.cohorts().isEmpty()) {
        row.text("learner", of.learner().toLowerCase(Locale.ROOT));
      }
    }
    return row.digits("alpha", point.alpha(), 6)
        .digits("q", point.overlap(), 6)
        .digits("Bayes error", point.bayesError(), 4)
        .digits("Gibbs error", point.gibbsError(), 4);
  }

  private static void measured(BayesCurve of, Grid.Row row, int index) {
    if (!of.cohorts().isEmpty()) {
      Cohort found = of.cohorts().get(index);
      row.digits("simulated", found.error().mean(), 4)
          .digits("standard error", found.error().standardError(), 2);
      found.leaveOneOut().ifPresent(loo -> row.digits("LOO", loo.mean(), 4));
    }
    row.flag("converged", of.cohorts().isEmpty() || of.cohorts().get(index).unconverged() == 0);
  }

  /** Of the one curve or more that have been added. */
  public Page result() {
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
}
