package io.cavity.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Optional;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.integration.gauss.GaussIntegratorFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumericsTest {
  @Test
  void normalTailsHoldTheirDigits() {
    assertThat(Normal.logCdf(-40)).isCloseTo(-804.6084420137538, within(1e-12));
    assertThat(Normal.positivePart(-40).shift()).isCloseTo(40.02496884720726, within(1e-13));
    assertThat(Normal.logCdf(10)).isCloseTo(-7.619853024160527e-24, withinPercentage(1e-10));
    assertThat(Normal.positivePart(50)).isEqualTo(new Normal.Moments(0, 50, 1));
  }

  @ParameterizedTest
  @ValueSource(doubles = {2, 0, -3, -9.99, -10.01, -300, -1e6})
  void truncatedMomentsMatchQuadrature(double z) {
    double end = z < -4 ? 45 / -z : 12;
    double[] moments = new double[3];
    for (int k = 0; k < 3; k++) {
      int power = k;
      UnivariateFunction f = x -> Math.pow(x, power) * Math.exp(x * z - x * x / 2);
      moments[k] = new GaussIntegratorFactory().legendre(80, 0, end).integrate(f);
    }
    double mean = moments[1] / moments[0];
    assertThat(Normal.positivePart(z).mean()).isCloseTo(mean, withinPercentage(1e-9));
    assertThat(Normal.positivePart(z).variance())
        .isCloseTo(moments[2] / moments[0] - mean * mean, withinPercentage(1e-8));
  }

  @Test
  void andersonSolvesALinearMapThatPlainIterationWouldCrawlOn() {
    double[] rates = {0.99, 0.5, -0.9};
    Anderson anderson = new Anderson(1e3);
    double[] x = new double[3];
    for (int round = 0; round < 6; round++) {
      double[] here = x;
      x = anderson.next(x, Vectors.of(3, i -> rates[i] * here[i] + 1 - here[i]));
    }
    assertThat(x).containsExactly(Vectors.of(3, i -> 1 / (1 - rates[i])), within(1e-7));
  }

  private static Lbfgs.Point rosenbrock(double[] x) {
    double valley = x[1] - x[0] * x[0];
    return new Lbfgs.Point(
        x,
        100 * valley * valley + (1 - x[0]) * (1 - x[0]),
        () -> new double[] {-400 * x[0] * valley - 2 * (1 - x[0]), 200 * valley});
  }

  private static Lbfgs.Minimum minimise(Lbfgs.Objective f, double highestX, int steps) {
    return new Lbfgs(
            new double[] {-5, -5}, new double[] {highestX, 5}, new double[] {1, 1}, 1, 1e-12, steps)
        .minimise(f, rosenbrock(new double[] {-1.2, 1}));
  }

  @Test
  void lbfgsFindsTheMinimumInsideTheBoxOrOnItsEdge() {
    Lbfgs.Objective f = x -> Optional.of(rosenbrock(x));
    assertThat(minimise(f, 5, 200).x()).containsExactly(new double[] {1, 1}, within(1e-5));
    assertThat(minimise(f, 0.5, 200).x()).containsExactly(new double[] {0.5, 0.25}, within(1e-5));
    assertThat(minimise(f, 0.5, 200).ending()).isEqualTo(Lbfgs.Ending.CONVERGED);
  }

  @Test
  void lbfgsSaysWhenItDidNotArrive() {
    assertThat(minimise(x -> Optional.of(rosenbrock(x)), 5, 3).ending())
        .isEqualTo(Lbfgs.Ending.OUT_OF_STEPS);
    assertThat(minimise(x -> Optional.of(rosenbrock(x)).filter(p -> x[0] < 0), 5, 200).ending())
        .isEqualTo(Lbfgs.Ending.BLOCKED);
  }
}
