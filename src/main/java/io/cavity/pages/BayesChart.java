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
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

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
    return Vectors.of(STEPS + 1, i -> alphaAt((double) i / STEPS));
  }

  private double alphaAt(double part) {
    return logarithmic
        ? Math.min(last, Math.pow(first, 1 - part) * Math.pow(last, part))
        : last * part * part;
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
        lines.stream().anyMatch(line -> line.curve.get(line.curve.size() - 1).bayesError() < 0.002);
    Axis across = Axis.decadesIf(logarithmic, "alpha, examples for each input");
    Axis up = Axis.decadesIf(logarithmic || steep, "generalisation error");
    Chart chart = new Chart(title, across, up);
    boolean isAlone = lines.stream().map(line -> line.of.algorithm()).distinct().count() == 1;
    Set<String> drawn = new HashSet<>();
    List<Cohort> failed = new ArrayList<>();
    int shade = 0;
    for (Line line : lines) {
      if (drawn.add(line.of.algorithm())) {
        bayes(chart, isAlone ? "Bayes" : line.of.algorithm(), shade, line.curve);
        if (isAlone) {
          double[] gibbs = column(line.curve, CurvePoint::gibbsError);
          chart.add("Gibbs", Style.DASHED, 1, column(line.curve, CurvePoint::alpha), gibbs);
          shade = 2;
        }
        bayes(chart, "reached by TAP", 3, line.trapped);
      }
      Map<Double, Cohort> byAlpha = new TreeMap<>();
      line.of.cohorts().forEach(cohort -> byAlpha.put(cohort.alpha(), cohort));
      simulated(chart, line.of.learner() + ", simulated", shade++, byAlpha, Cohort::error);
      line.of.cohorts().stream().filter(cohort -> cohort.unconverged() > 0).forEach(failed::add);
    }
    return TheorySeries.unconverged(chart, failed, Cohort::alpha, o -> o.error().mean());
  }

  private static void bayes(Chart chart, String name, int shade, List<CurvePoint> curve) {
    double[] errors = column(curve, CurvePoint::bayesError);
    chart.add(name, Style.LINE, shade, column(curve, CurvePoint::alpha), errors);
  }
}
