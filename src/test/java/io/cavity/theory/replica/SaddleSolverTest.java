package io.cavity.theory.replica;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import example.Magnet;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SaddleSolverTest {
  private static final SaddleSolver SOLVER = SaddleSolver.defaults();

  private record Given(List<double[]> from, BiFunction<Double, double[], double[]> map)
      implements Equations {
    @Override
    public List<String> names() {
      return IntStream.range(0, from.get(0).length).mapToObj(i -> "x" + i).toList();
    }

    @Override
    public List<double[]> starts(double alpha) {
      return from;
    }

    @Override
    public double[] step(double alpha, double[] x) {
      return map.apply(alpha, x);
    }

    @Override
    public double freeEnergy(double alpha, double[] x) {
      return 0;
    }
  }

  private static Equations scalar(double start, DoubleBinaryOperator map) {
    return new Given(
        List.of(new double[] {start}), (alpha, x) -> new double[] {map.applyAsDouble(alpha, x[0])});
  }

  private static void assertSolved(SaddlePoint point, double expected) {
    assertThat(point.converged()).isTrue();
    assertThat(point.values()[0]).isCloseTo(expected, within(1e-8 * Math.max(1, expected)));
  }

  @Test
  void findsAKnownFixedPoint() {
    assertSolved(SOLVER.solve(scalar(0, (a, x) -> Math.cos(x)), 1), 0.7390851332151607);
  }

  @ParameterizedTest
  @ValueSource(doubles = {-1e4, -30, -1, 0.999, 0.99999})
  void solvesOscillatingAndCrawlingMaps(double slope) {
    assertSolved(SOLVER.solve(scalar(0, (a, x) -> 3 + slope * (x - 3)), 1), 3);
  }

  /** The magnet has this m where α = artanh(m)/(m + h). */
  @ParameterizedTest
  @ValueSource(doubles = {-1, 1})
  void keepsTheLowerOfTwoMinimaInTheExample(double sign) {
    double alpha = Math.log(1.9 / 0.1) / 2 / (0.9 + 0.01);
    assertSolved(SOLVER.solve(new Magnet(sign * 0.01), alpha), sign * 0.9);
  }

  @Test
  void continuesBothWaysToWhereTheStartIsOutsideTheDomain() {
    Equations narrow = scalar(3, (a, x) -> Math.abs(x - a) < 1.5 ? (x + a) / 2 : Double.NaN);
    double[] alphas = {6, 1, 3, 2, 5, 4, 3, 0.5};
    List<SaddlePoint> points = SOLVER.solve(narrow, alphas);
    for (int i = 0; i < alphas.length; i++) {
      assertSolved(points.get(i), alphas[i]);
    }
    assertThat(SOLVER.solve(narrow, 6).converged()).isFalse();
  }

  @Test
  void reachesAFixedPointOnTheEdgeOfTheDomain() {
    assertSolved(SOLVER.solve(scalar(0, (a, x) -> x > 1 ? Double.NaN : (1 + x) / 2), 1), 1);
  }

  @Test
  void settlesOnACircleOfFixedPoints() {
    Equations circle =
        new Given(
            List.of(new double[] {0.2, 0.13}),
            (a, x) -> {
              double scale = Math.sqrt(a / Math.hypot(x[0], x[1]));
              return new double[] {scale * x[0], scale * x[1]};
            });
    for (SaddlePoint point : SOLVER.solve(circle, new double[] {0.3, 0.9, 2, 7})) {
      assertThat(point.converged()).isTrue();
      assertThat(Math.hypot(point.get("x0"), point.get("x1")))
          .isCloseTo(point.alpha(), within(1e-8));
    }
  }

  @Test
  void admitsThatThereIsNoFixedPoint() {
    List<DoubleBinaryOperator> maps =
        List.of(
            (a, x) -> x + 1,
            (a, x) -> x + Math.exp(-x),
            (a, x) -> x + x * x + 1e-4,
            (a, x) -> x > 0.5 ? 0 : 1,
            (a, x) -> Double.NaN);
    for (DoubleBinaryOperator map : maps) {
      SaddlePoint point = SOLVER.solve(scalar(0, map), 1);
      assertThat(point.converged()).as("map %s", maps.indexOf(map)).isFalse();
      assertThat(point.iterations()).isLessThanOrEqualTo(SOLVER.maxIterations());
    }
  }

  @Test
  void neverPassesTheIterationLimit() {
    for (int limit = 1; limit < 60; limit++) {
      int[] calls = {0};
      Equations counted =
          scalar(
              0,
              (a, x) -> {
                calls[0]++;
                return Math.cos(x);
              });
      SaddlePoint point = new SaddleSolver(1e-8, limit).solve(counted, 1);
      assertThat(point.iterations()).isEqualTo(calls[0]).isLessThanOrEqualTo(limit);
      assertThat(point.converged() && limit < 5).isFalse();
    }
  }

  @Test
  void namesAStepOfTheWrongLength() {
    Equations wrong = new Given(List.of(new double[1]), (a, x) -> new double[2]);
    assertThatThrownBy(() -> SOLVER.solve(wrong, 1)).hasMessageContaining("a step has 2");
  }
}
