package io.cavity.theory.replica;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.Cluster;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.util.OptionalDouble;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.linear.RealMatrix;

/** What a network with these order parameters does on fresh examples. */
record TwoLayerErrors(Scenario scenario, TwoLayerState state) {
  private static final double REACH = 7;
  private static final int CELLS = 56;

  double testLoss() {
    TwoLayerNetwork network = scenario.network();
    return average(
        SpikedGrid.of(network.units(), network.units() <= 2 ? 30 : 4),
        cluster -> {
          ToDoubleFunction<double[]> output = output(cluster);
          return z -> network.loss().value(cluster.label(), output.applyAsDouble(z));
        });
  }

  /**
   * A grid would blur the boundary, so the first coordinate is integrated between its crossings.
   */
  OptionalDouble errorRate() {
    if (!scenario.data().isBinary()) {
      return OptionalDouble.empty();
    }
    return OptionalDouble.of(
        average(
            SpikedGrid.of(scenario.network().units() - 1, 2),
            cluster -> {
              ToDoubleFunction<double[]> output = output(cluster);
              return rest ->
                  mass(
                      first ->
                          (output.applyAsDouble(
                                      Vectors.of(
                                          rest.length + 1, j -> j == 0 ? first : rest[j - 1]))
                                  > 0)
                              != (cluster.label() > 0));
            }));
  }

  private ToDoubleFunction<double[]> output(Cluster cluster) {
    RealMatrix spread = Symmetric.root(state.q().scalarMultiply(scenario.data().eta()));
    double[] centre =
        Vectors.plus(state.b(), 1, state.m().operate(scenario.data().signal(cluster)));
    return z -> scenario.network().output(state.a(), Vectors.plus(centre, 1, spread.operate(z)));
  }

  private double average(SpikedGrid grid, Function<Cluster, ToDoubleFunction<double[]>> integrand) {
    double sum = 0;
    for (Cluster cluster : scenario.data().clusters()) {
      ToDoubleFunction<double[]> f = integrand.apply(cluster);
      sum +=
          cluster.probability()
              * Vectors.sum(
                  grid.weights().length,
                  i -> grid.weights()[i] * f.applyAsDouble(grid.nodes().get(i)));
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
