package io.cavity.pages;

import static io.cavity.pages.TheorySeries.simulated;
import static io.cavity.report.Chart.column;

import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Style;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.networks.Cohort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The chart of {@code theory curve}, whose lines have a grid of their own. */
final class BayesChart {
  private static final int STEPS = 120;

  private final List<Line> lines = new ArrayList<>();
  private final double first;
  private final double last;
  private final boolean logarithmic;

  BayesChart(double[] alphas) {
    double largest = Arrays.stream(alphas).max().orElse(0);
    double smallest = Arrays.stream(alphas).filter(alpha -> alpha > 0).min().orElse(1);
    last = largest > 0 ? largest : 1;
    logarithmic = last >= 100 && last / smallest >= 100;
    first = logarithmic ? smallest : 0;
  }

  /** Denser near 0, where the Bayes error falls as √α. */
  double[] grid() {
    return Vectors.of(
        STEPS + 1,
        i -> {
          double part = (double) i / STEPS;
          return logarithmic
              ? Math.min(last, Math.pow(first, 1 - part) * Math.pow(last, part))
              : last * part * part;
        });
  }

  private record Line(BayesCurve of, List<CurvePoint> curve, List<CurvePoint> trapped) {}

  void add(BayesCurve of, List<CurvePoint> curve, List<CurvePoint> trapped) {
    lines.add(new Line(of, curve, trapped));
  }

  /**
   * A lone algorithm has its Gibbs error too. Several have a colour each, which their first
   * learners share.
   */
  Chart draw(String title) {
    boolean steep =
        logarithmic
            || lines.stream()
                .anyMatch(line -> line.curve.get(line.curve.size() - 1).bayesError() < 0.002);
    Chart chart =
        new Chart(
            title,
            Axis.decadesIf(logarithmic, "alpha, examples for each input"),
            Axis.decadesIf(steep, "generalisation error"));
    boolean isAlone = lines.stream().map(line -> line.of.algorithm()).distinct().count() == 1;
    Set<String> drawn = new HashSet<>();
    int shade = 0;
    for (Line line : lines) {
      if (drawn.add(line.of.algorithm())) {
        double[] alphas = column(line.curve, CurvePoint::alpha);
        chart.add(
            isAlone ? "Bayes" : line.of.algorithm(),
            Style.LINE,
            shade,
            alphas,
            column(line.curve, CurvePoint::bayesError));
        if (isAlone) {
          chart.add("Gibbs", Style.DASHED, 1, alphas, column(line.curve, CurvePoint::gibbsError));
          shade = 2;
        }
        chart.add(
            "reached by TAP",
            Style.LINE,
            3,
            column(line.trapped, CurvePoint::alpha),
            column(line.trapped, CurvePoint::bayesError));
      }
      int own = shade++;
      line.of
          .simulation()
          .ifPresent(
              s -> simulated(chart, s.learner() + ", simulated", own, s.byAlpha(), Cohort::error));
    }
    List<Cohort> failed =
        lines.stream()
            .flatMap(line -> line.of.simulation().stream())
            .flatMap(s -> s.cohorts().stream())
            .filter(o -> o.unconverged() > 0)
            .toList();
    return TheorySeries.unconverged(chart, failed, Cohort::alpha, o -> o.error().mean());
  }
}
