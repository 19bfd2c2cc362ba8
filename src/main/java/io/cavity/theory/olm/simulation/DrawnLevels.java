package io.cavity.theory.olm.simulation;

import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/**
 * One draw of a system's 2ⁿ levels, as e = (u/Δ)^γ, which is exponential.
 *
 * @param logCounts ln c, of how many states share each level
 */
record DrawnLevels(double[] values, double[] logCounts) {
  private static final int TOP_BITS = 10;
  private static final List<Quadrature.Node> PANEL = new Quadrature(4).over(0, 1, 1);

  static DrawnLevels enumerated(int n, SplittableRandom random) {
    return new DrawnLevels(Vectors.of(1 << n, s -> exponential(random)), new double[1 << n]);
  }

  /** Rényi's sums give the top levels in order, without the others. */
  static DrawnLevels byOrderStatistics(int n, SplittableRandom random) {
    int top = 1 << Math.min(n, TOP_BITS);
    double logStates = n * Math.log(2);
    double perState = Math.exp(-logStates);
    DoubleStream.Builder values = DoubleStream.builder();
    DoubleStream.Builder logCounts = DoubleStream.builder();
    double sum = 0;
    double lowest = 0;
    for (int j = 0; j < top; j++) {
      sum += exponential(random) / (1 - j * perState);
      lowest = n > 60 ? logStates - Math.log(sum) : -Math.log(-Math.expm1(-sum * perState));
      values.add(lowest);
      logCounts.add(0);
    }
    if (n > TOP_BITS) {
      // The rest are exponential below the lowest of those, and stand at quadrature nodes. The
      // panels shrink towards 0, where u = e^(1/γ) is not smooth.
      double logDensity = logStates + Math.log1p(-top * perState) - Math.log(-Math.expm1(-lowest));
      for (double from = 0, width = 1e-3;
          from < lowest;
          from += width, width = Math.min(1.5, 4 * width)) {
        double length = Math.min(width, lowest - from);
        for (Quadrature.Node node : PANEL) {
          double value = from + length * node.at();
          values.add(value);
          logCounts.add(logDensity - value + Math.log(length * node.weight()));
        }
      }
    }
    return new DrawnLevels(values.build().toArray(), logCounts.build().toArray());
  }

  private static double exponential(SplittableRandom random) {
    return -Math.log(random.nextDouble(Double.MIN_NORMAL, 1));
  }
}
