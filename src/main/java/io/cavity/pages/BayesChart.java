package io.cavity.pages;

import io.cavity.numerics.Vectors;
import io.cavity.pages.BayesCurvePage.Simulation;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Axis;
import io.cavity.report.Chart.Scale;
import io.cavity.report.Chart.Style;
import io.cavity.theory.bayes.Committee;
import io.cavity.theory.bayes.CurvePoint;
import io.cavity.theory.networks.Outcome;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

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

  /** The grid gains a point on each side of a jump. */
  Chart draw(String title, Committee committee, Optional<Simulation> simulation) {
    double from = committee.transition().equalFreeEntropy();
    double to = committee.transition().instability();
    DoubleStream jumps =
        DoubleStream.of(from, to).flatMap(at -> DoubleStream.of(at * 0.99999, at * 1.00001));
    double[] alphas =
        DoubleStream.concat(Arrays.stream(grid()), jumps.filter(at -> at > first && at < last))
            .sorted()
            .toArray();
    List<CurvePoint> optimal =
        Arrays.stream(alphas).mapToObj(alpha -> committee.optimal(alpha).point()).toList();
    List<CurvePoint> trapped =
        Arrays.stream(alphas)
            .filter(alpha -> from < to && alpha > from && alpha < to * 1.00002)
            .mapToObj(alpha -> committee.reached(alpha).point())
            .toList();
    return draw(title, optimal, trapped, simulation);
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
            new Axis("alpha, examples for each input", logarithmic ? Scale.DECADES : Scale.LINEAR),
            new Axis("generalisation error", steep ? Scale.DECADES : Scale.LINEAR));
    double[] alphas = column(curve, CurvePoint::alpha);
    chart
        .add("Bayes", Style.LINE, 0, alphas, column(curve, CurvePoint::bayesError))
        .add("Gibbs", Style.DASHED, 1, alphas, column(curve, CurvePoint::gibbsError))
        .add(
            "reached by TAP",
            Style.LINE,
            3,
            column(trapped, CurvePoint::alpha),
            column(trapped, CurvePoint::bayesError));
    simulation.ifPresent(
        s ->
            chart.add(
                s.learner() + ", simulated",
                Style.POINTS,
                2,
                column(s.outcomes(), Outcome::alpha),
                column(s.outcomes(), outcome -> outcome.error().mean()),
                column(s.outcomes(), outcome -> outcome.error().standardError())));
    return chart;
  }

  private static <T> double[] column(List<T> rows, ToDoubleFunction<T> figure) {
    return rows.stream().mapToDouble(figure).toArray();
  }
}
