package io.cavity.report;

import io.cavity.report.Chart.Scale;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A series as positions along the axes. XChart rules a logarithmic axis linearly once it has our
 * labels, so it is given logarithms.
 *
 * @param y NaN where a point is left out
 * @param low the lower end of each error bar; NaN where the axis cannot show it
 * @param high the upper end of each error bar; NaN where there is no bar
 */
record Trace(Chart.Series series, double[] x, double[] y, double[] low, double[] high) {
  /** Empty if no point can be shown. */
  static Optional<Trace> of(Chart chart, Chart.Series series) {
    int size = series.x().length;
    Trace trace = new Trace(series, gaps(size), gaps(size), gaps(size), gaps(size));
    Scale scale = chart.y.scale();
    for (int i = 0; i < size; i++) {
      double value = series.y()[i];
      double below = series.below()[i];
      double above = series.above()[i];
      double x = position(chart.x.scale(), series.x()[i]);
      double y = position(scale, value);
      if (!Double.isNaN(x) && !Double.isNaN(y)) {
        trace.x[i] = x;
        trace.y[i] = y;
        if (below + above > 0 && Double.isFinite(value + above)) {
          trace.low[i] = position(scale, value - below);
          trace.high[i] = position(scale, value + above);
        }
      }
    }
    double[] shown = Arrays.stream(trace.x).filter(Double::isFinite).toArray();
    if (shown.length == 0) {
      return Optional.empty();
    }
    // XChart breaks a line at a missing y, but needs every x.
    Arrays.setAll(trace.x, i -> Double.isNaN(trace.x[i]) ? shown[0] : trace.x[i]);
    return Optional.of(trace);
  }

  /** Widens the ranges of the axes to hold the points and their bars. */
  void extend(DoubleSummaryStatistics across, DoubleSummaryStatistics up) {
    Arrays.stream(x).forEach(across);
    Stream.of(y, low, high).flatMapToDouble(Arrays::stream).filter(Double::isFinite).forEach(up);
  }

  private static double position(Scale scale, double value) {
    double position =
        switch (scale) {
          case DECADES -> Math.log10(value);
          case DOUBLINGS -> Math.log(value) / Math.log(2);
          default -> value;
        };
    return Double.isFinite(position) ? position : Double.NaN;
  }

  private static double[] gaps(int size) {
    double[] gaps = new double[size];
    Arrays.fill(gaps, Double.NaN);
    return gaps;
  }
}
