package io.cavity.theory.replica;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.Cluster;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.linear.RealMatrix;

/** What a network with these order parameters does on fresh examples. */
record TwoLayerErrors(Scenario scenario, TwoLayerState state) {
  private static final double REACH = 7;
  private static final int CELLS = 56;

  /**
   * What is averaged: a function of a label, the output at each noise z, and a node of the grid.
   */
  private interface Integrand {
    double at(double label, ToDoubleFunction<double[]> output, double[] node);
  }

  double testLoss() {
    TwoLayerNetwork network = scenario.network();
    return average(
        SpikedGrid.of(network.units(), network.units() <= 2 ? 30 : 4),
        (label, output, z) -> network.loss().value(label, output.applyAsDouble(z)));
  }

  OptionalDouble errorRate() {
    return scenario.data().isBinary()
        ? OptionalDouble.of(average(SpikedGrid.of(state.a().length - 1, 2), TwoLayerErrors::wrong))
        : OptionalDouble.empty();
  }

  /** A grid would blur the boundary, so the first coordinate is integrated between crossings. */
  private static double wrong(double label, ToDoubleFunction<double[]> output, double[] rest) {
    return mass(
        z -> (output.applyAsDouble(Vectors.join(new double[] {z}, rest)) > 0) != (label > 0));
  }

  private double average(SpikedGrid grid, Integrand integrand) {
    RealMatrix spread = Symmetric.root(state.q().scalarMultiply(scenario.data().eta()));
    double sum = 0;
    for (Cluster cluster : scenario.data().clusters()) {
      double[] centre = state.centre(scenario.data().signal(cluster));
      ToDoubleFunction<double[]> output =
          z -> scenario.network().output(state.a(), Vectors.plus(centre, 1, spread.operate(z)));
      sum += cluster.probability() * grid.mean(z -> integrand.at(cluster.label(), output, z));
    }
    return sum;
  }

  /** The probability that a unit normal number passes a test. */
  private static double mass(DoublePredicate test) {
    boolean inside = test.test(-REACH);
    double mass = inside ? 1 : 0;
    for (int cell = 0; cell < CELLS; cell++) {
      double low = REACH * (2.0 * cell / CELLS - 1);
      double high = low + 2 * REACH / CELLS;
      if (test.test(high) != inside) {
        while (high - low > 1e-11) {
          double middle = (low + high) / 2;
          boolean before = test.test(middle) == inside;
          low = before ? middle : low;
          high = before ? high : middle;
        }
        mass += inside ? -Normal.cdf(-low) : Normal.cdf(-low);
        inside = !inside;
      }
    }
    return mass;
  }
}
