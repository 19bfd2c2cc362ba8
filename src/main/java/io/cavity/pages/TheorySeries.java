package io.cavity.pages;

import static io.cavity.report.Chart.column;

import io.cavity.numerics.Vectors;
import io.cavity.report.Chart;
import io.cavity.report.Chart.Style;
import io.cavity.theory.Estimate;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/** What the charts of the theories have in common. */
final class TheorySeries {
  private static final int POINTS = 301;

  private TheorySeries() {}

  /** Even steps that are fine enough for a smooth line. */
  static double[] range(double low, double high) {
    return Vectors.of(POINTS, i -> low + (high - low) * i / (POINTS - 1));
  }

  /** Adds simulated means as points, with bars of one standard error. */
  static <T> Chart simulated(
      Chart chart,
      String name,
      int shade,
      Map<Double, T> byPosition,
      Function<T, Estimate> figure) {
    List<Estimate> found = byPosition.values().stream().map(figure).toList();
    double[] x = column(byPosition.keySet(), position -> position);
    double[] errors = column(found, Estimate::standardError);
    return chart.add(name, Style.POINTS, shade, x, column(found, Estimate::mean), errors);
  }

  /** Crosses out the points at which some simulated run did not converge. */
  static <T> Chart unconverged(
      Chart chart, List<T> points, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
    return chart.add("not converged", Style.CROSSES, 6, column(points, x), column(points, y));
  }
}
