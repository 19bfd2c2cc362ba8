package io.cavity.pages;

import static io.cavity.pages.TheorySeries.simulated;
import static io.cavity.report.Chart.column;

import io.cavity.numerics.Vectors;
import io.cavity.pages.BayesCurvePage.Simulation;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Style;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.networks.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The chart of {@code theory curve}, whose lines have a grid of their own. */
final class BayesChart {
  private static final int STEPS = 120;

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

  Chart draw(
      String title,
      List<CurvePoint> curve,
      List<CurvePoint> trapped,
      Optional<Simulation> simulation) {
    boolean steep = logarithmic || curve.get(curve.size() - 1).bayesError() < 0.002;
    Chart chart =
        new Chart(
            title,
            Axis.decadesIf(logarithmic, "alpha, examples for each input"),
            Axis.decadesIf(steep, "generalisation error"));
    double[] alphas = column(curve, CurvePoint::alpha);
    chart.add("Bayes", Style.LINE, 0, alphas, column(curve, CurvePoint::bayesError));
    chart.add("Gibbs", Style.DASHED, 1, alphas, column(curve, CurvePoint::gibbsError));
    double[] reached = column(trapped, CurvePoint::bayesError);
    chart.add("reached by TAP", Style.LINE, 3, column(trapped, CurvePoint::alpha), reached);
    simulation.ifPresent(
        s -> simulated(chart, s.learner() + ", simulated", 2, s.byAlpha(), Outcome::error));
    return chart;
  }
}
