package io.cavity.report;

import io.cavity.report.Chart.Scale;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Where values lie along an axis, and which of them are marked.
 *
 * @param low the least position; a position is a value, or on a logarithmic scale its log₁₀
 */
record Ruler(Scale scale, double low, double high) {
  private static final double MARGIN = 0.04;
  private static final int STEPS = 8;

  /** The shortest that holds those of the values which the scale can show. */
  static Ruler over(Scale scale, DoubleStream values) {
    DoubleSummaryStatistics range =
        values.map(scale::position).filter(Double::isFinite).summaryStatistics();
    if (scale == Scale.UNIT || range.getCount() == 0) {
      range.accept(0);
      range.accept(1);
    }
    double span = range.getMax() - range.getMin();
    double size = Math.abs(range.getMax());
    double narrowest = scale.isLogarithmic() ? 0.1 : span > 1e-13 * size ? 0 : Math.max(1, size);
    double padding = Math.max(0, narrowest - span) / 2;
    return new Ruler(scale, range.getMin() - padding, range.getMax() + padding);
  }

  /** How far along the axis a value lies, from 0 to 1; NaN if the scale cannot show it. */
  double share(double value) {
    // In halves, since the difference of two doubles may be too large for one.
    double within = (scale.position(value) / 2 - low / 2) / (high / 2 - low / 2);
    return MARGIN + (1 - 2 * MARGIN) * within;
  }

  /** The marked values in order, with their labels. */
  Map<Double, String> ticks() {
    Map<Double, String> ticks = new TreeMap<>();
    Arrays.stream(roundValues()).forEach(value -> ticks.put(value, Figures.brief(value, 14)));
    return ticks;
  }

  /** Powers; over a shorter range of decades their doubles and halves too; then even steps. */
  private double[] roundValues() {
    if (!scale.isLogarithmic()) {
      return steps(low, high);
    }
    if (scale == Scale.DOUBLINGS || high - low > 2.2) {
      return powers(scale == Scale.DOUBLINGS ? 2 : 10, 1);
    }
    double[] round = powers(10, 1, 2, 5);
    return round.length >= 3 ? round : steps(Math.pow(10, low), Math.pow(10, high));
  }

  private double[] powers(int base, double... leads) {
    double unit = Math.log10(base);
    int stride = (int) Math.ceil((high - low) / unit / STEPS);
    return shown(
        IntStream.rangeClosed((int) Math.floor(low / unit), (int) Math.ceil(high / unit))
            .filter(power -> power % stride == 0)
            .mapToObj(power -> Arrays.stream(leads).map(lead -> lead * Math.pow(base, power)))
            .flatMapToDouble(values -> values));
  }

  private double[] steps(double from, double to) {
    double rough = Math.max(to / STEPS - from / STEPS, scale == Scale.COUNT ? 1 : 0);
    double unit = Math.pow(10, Math.floor(Math.log10(rough)));
    double step =
        unit * DoubleStream.of(1, 2, 5).filter(m -> m * unit >= rough).findFirst().orElse(10);
    double first = Math.floor(from / step);
    return shown(IntStream.rangeClosed(0, STEPS + 1).mapToDouble(i -> (first + i) * step));
  }

  private double[] shown(DoubleStream values) {
    return values.filter(value -> share(value) >= 0 && share(value) <= 1).toArray();
  }
}
