package io.cavity.theory.replica;

import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.erm.TwoLayerSimulation;
import io.cavity.theory.erm.TwoLayerSimulation.Run;
import io.cavity.theory.replica.TwoLayerPoint.Solution;
import io.cavity.theory.setting.Activation;
import io.cavity.theory.setting.Loss;
import io.cavity.theory.setting.Penalty;
import io.cavity.theory.setting.Scenario;
import io.cavity.theory.setting.ScenarioFile;
import io.cavity.theory.setting.SpikedData;
import io.cavity.theory.setting.TwoLayerNetwork;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwoLayerTheoryTest {
  private static final SpikedData CLUSTERS = SpikedData.twoClusters(1, 0.5, 0.4);

  private static Solution solved(Scenario scenario, double alpha) {
    return TwoLayerTheory.of(scenario).at(alpha).get(0).solution().orElseThrow();
  }

  private static Scenario of(
      Activation activation, Loss loss, Penalty penalty, double lambda, double... a) {
    TwoLayerNetwork network =
        new TwoLayerNetwork(
            activation, loss, penalty, lambda, a, false, 0, new double[a.length], true);
    double[][] start = new double[a.length][];
    Arrays.setAll(start, j -> new double[] {0.5 + j});
    return new Scenario("test", CLUSTERS, network, List.<double[][]>of(start), 0);
  }

  private static Scenario of(
      String activation, String loss, String penalty, double lambda, double... a) {
    return of(Activation.named(activation), Loss.named(loss), Penalty.named(penalty), lambda, a);
  }

  /** Linear units act only through a·W, which has the ridge λ/‖a‖². Their q is singular. */
  @Test
  void twoLinearUnitsAreOne() {
    Solution two = solved(of("linear", "logistic", "l2", 0.125, 1, 0.5), 3);
    Solution one = solved(ScenarioFile.twoClusters(0.4), 3);
    assertThat(two.freeEnergy()).isCloseTo(one.freeEnergy(), within(1e-5));
    assertThat(two.errorRate().orElseThrow())
        .isCloseTo(one.errorRate().orElseThrow(), within(1e-5));
    assertThat(two.m()[0][0] + 0.5 * two.m()[1][0]).isCloseTo(one.m()[0][0], within(1e-5));
  }

  @Test
  void aUsersOwnFunctionsGiveWhatTheBuiltInOnesDo() {
    Penalty ridge =
        new Penalty() {
          @Override
          public double value(double[] w) {
            return Vectors.dot(w, w) / 2;
          }

          @Override
          public double[] proximal(double[] v, double step) {
            return Vectors.times(1 / (1 + step), v);
          }
        };
    Solution own =
        solved(of(Math::tanh, (y, out) -> (y - out) * (y - out) / 2, ridge, 0.5, 1.5), 2);
    Solution builtIn = solved(of("tanh", "square", "l2", 0.5, 1.5), 2);
    assertThat(own.q()[0][0]).isCloseTo(builtIn.q()[0][0], within(1e-6));
    assertThat(own.freeEnergy()).isCloseTo(builtIn.freeEnergy(), within(1e-6));
    assertThat(own.replicon()).isCloseTo(builtIn.replicon(), within(1e-5));
  }

  /** At a minimum, dF/dλ is the mean penalty, which is q/2. */
  @Property(tries = 8, seed = "4")
  void theFreeEnergyIsStationary(
      @ForAll @DoubleRange(min = 0.2, max = 20) double alpha,
      @ForAll @DoubleRange(min = 0.05, max = 2) double lambda) {
    Scenario scenario = ScenarioFile.twoClusters(0.3).rho(2).eta(1).lambda(lambda);
    double slope =
        (solved(scenario.lambda(1.001 * lambda), alpha).freeEnergy()
                - solved(scenario.lambda(0.999 * lambda), alpha).freeEnergy())
            / (0.002 * lambda);
    assertThat(2 * slope / solved(scenario, alpha).q()[0][0]).isCloseTo(1, within(1e-4));
  }

  @Test
  void theLowestOfSeveralMinimaIsKept() {
    Scenario given = ScenarioFile.read(Path.of("examples/scenarios/xor-fixed.json"));
    double[][] worse = {{-0.4, 0.4}, {0.5, -0.6}};
    Scenario both =
        new Scenario(
            "both", given.data(), given.network(), List.of(worse, given.starts().get(0)), 0);
    Scenario alone =
        new Scenario("alone", given.data(), given.network(), List.<double[][]>of(worse), 0);
    assertThat(solved(both, 4).freeEnergy()).isCloseTo(0.3294178, within(1e-6));
    assertThat(solved(alone, 4).freeEnergy()).isGreaterThan(0.331);
  }

  @Test
  void theMinimiserBeatsABruteForceSearch() {
    TwoLayerNetwork network = of("tanh", "square", "l2", 1, 1).network();
    Proximal problem = new Proximal(List.of(network), network.a(), new double[][] {{3}}, 1);
    for (double omega = -9; omega < 3; omega += 0.25) {
      double least = Double.POSITIVE_INFINITY;
      for (double p = -10; p < 10; p += 1e-3) {
        least = Math.min(least, Math.pow(p - omega, 2) / 18 + Math.pow(1 - Math.tanh(p), 2) / 2);
      }
      assertThat(problem.minima(new double[] {omega}).get(0).value())
          .isCloseTo(least, within(1e-6));
    }
    assertThat(solved(of("tanh", "square", "l2", 0.3, 1).eta(3), 3).isStable()).isFalse();
  }

  @Test
  void aRootOfASingularCovarianceIsStillInvertible() {
    var root = Symmetric.root(createRealMatrix(new double[][] {{1, 2}, {2, 4}}));
    assertThat(root.multiply(Symmetric.inverseOfRoot(root)).getRow(1))
        .containsExactly(new double[] {0, 1}, within(1e-6));
  }

  @ParameterizedTest
  @CsvSource({
    "linear, logistic, l2",
    "linear, hinge, l2",
    "linear, logistic, l1",
    "erf, square, group",
    "softplus, square, l2"
  })
  void oneUnitAgreesWithItsSimulation(String activation, String loss, String penalty) {
    assertSimulated(of(activation, loss, penalty, 0.4, 1), 2);
  }

  @ParameterizedTest
  @CsvSource({"xor-fixed, 4", "xor-trained, 5"})
  void twoUnitsAgreeWithTheirSimulation(String name, double alpha) {
    assertSimulated(ScenarioFile.read(Path.of("examples/scenarios", name + ".json")), alpha);
  }

  private static void assertSimulated(Scenario scenario, double alpha) {
    int size = 250;
    Solution theory = solved(scenario, alpha);
    List<Run> runs =
        new TwoLayerSimulation(scenario, size, Runs.of(12, 1), TwoLayerSimulation.USUAL_STEPS)
            .run(alpha, theory.m(), theory.a(), theory.b());
    assertThat(runs).hasSize(12);
    assertNear(Estimate.of(runs, Run::testLoss), theory.testLoss(), size);
    assertNear(Estimate.of(runs, Run::trainLoss), theory.trainLoss(), size);
    assertNear(Estimate.of(runs, Run::freeEnergy), theory.freeEnergy(), size);
  }

  /** Three standard errors, and a share 5/d for the finite size. */
  private static void assertNear(Estimate measured, double theory, int size) {
    assertThat(measured.mean())
        .isCloseTo(theory, within(3 * measured.standardError() + 5 * theory / size));
  }
}
