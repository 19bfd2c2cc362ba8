package io.cavity.theory.bayes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TreeMachineTest {
  private static final TreeMachine PERCEPTRON = TreeMachine.perceptron(0);

  @ParameterizedTest
  @ValueSource(doubles = {1e8, 1e200})
  void errorsFallAsTheKnownConstantsOverAlpha(double alpha) {
    for (TreeMachine machine : List.of(PERCEPTRON, TreeMachine.of(3, 0))) {
      assertThat(alpha * machine.batch(alpha).get(0).bayesError()).isCloseTo(0.4417, within(5e-5));
      assertThat(alpha * machine.batch(alpha).get(0).gibbsError()).isCloseTo(0.6247, within(5e-5));
      assertThat(alpha * machine.online(alpha).get(0).bayesError()).isCloseTo(0.8834, within(5e-5));
    }
    assertThat(alpha * TreeMachine.infinite(0).batch(alpha).get(0).gibbsError())
        .isCloseTo(1.25, within(1e-3));
  }

  @Test
  void queriesFollowTheirClosedForms() {
    assertThat(PERCEPTRON.query(800).get(0).bayesError())
        .isCloseTo(Math.exp(-800 / Math.PI) / Math.PI, withinPercentage(1e-8));
    assertThat(TreeMachine.of(3, 0.1).query(2).get(0).overlap())
        .isCloseTo(1 - Math.exp(-2 / Math.PI * 0.64 * 3 / 4 * 2), within(1e-8));
    assertThat(TreeMachine.infinite(0).query(2).get(0).overlap())
        .isCloseTo(1 - Math.exp(-8 / (Math.PI * Math.PI)), within(1e-12));
  }

  @Test
  void aHugePoolIsAQuery() {
    assertThat(PERCEPTRON.pool(Integer.MAX_VALUE, 20).get(0).bayesError())
        .isCloseTo(PERCEPTRON.query(20).get(0).bayesError(), withinPercentage(1e-6));
  }

  @Test
  void manyUnitsApproachInfinitelyMany() {
    CurvePoint many = TreeMachine.of(31, 0.1).batch(2).get(0);
    CurvePoint limit = TreeMachine.infinite(0.1).batch(2).get(0);
    assertThat(many.overlap()).isCloseTo(limit.overlap(), within(0.01));
    assertThat(many.bayesError()).isCloseTo(limit.bayesError(), within(0.005));
    assertThat(many.quadratureError()).isBetween(1e-6, 0.002);
  }

  /** Plain sampling of the defining averages, with the 32 votes of five units written out. */
  @Test
  void fiveUnitsSolveTheDefiningEquations() {
    CurvePoint point = TreeMachine.of(5, 0.1).batch(4).get(0);
    double q = point.overlap();
    SplittableRandom random = new SplittableRandom(1);
    double[][] samples = new double[3][100_000];
    for (int i = 0; i < samples[0].length; i++) {
      double[] z = Vectors.of(5, k -> Math.sqrt(q / (1 - q)) * random.nextGaussian());
      double[] p = Vectors.of(5, k -> Normal.cdf(z[k]));
      double plus = majority(p);
      double noisy = 0.1 + 0.8 * plus;
      p[0] += 1;
      double slope = 0.8 * (majority(p) - plus) * Normal.density(z[0]);
      samples[0][i] = 4 * 5 * slope * slope / (noisy * (1 - noisy));
      samples[1][i] = Math.min(plus, 1 - plus);
      samples[2][i] = 2 * plus * (1 - plus);
    }
    double[] expected = {q, point.bayesError(), point.gibbsError()};
    for (int i = 0; i < 3; i++) {
      Estimate found = Estimate.of(samples[i]);
      assertThat(found.mean()).isCloseTo(expected[i], within(3 * found.standardError()));
    }
  }

  private static double majority(double[] p) {
    double sum = 0;
    for (int votes = 0; votes < 32; votes++) {
      double chance = Integer.bitCount(votes) > 2 ? 1 : 0;
      for (int k = 0; k < 5; k++) {
        chance *= ((votes >> k) & 1) == 1 ? p[k] : 1 - p[k];
      }
      sum += chance;
    }
    return sum;
  }

  @Test
  void theSeedMovesASampledCurveByItsErrorAndThreadsDoNot() {
    CurvePoint point = TreeMachine.of(5, 0, 1, 1).batch(3).get(0);
    assertThat(TreeMachine.of(5, 0, 1, 3).batch(3)).containsExactly(point);
    assertThat(TreeMachine.of(5, 0, 2, 2).batch(3).get(0).bayesError())
        .isNotEqualTo(point.bayesError())
        .isCloseTo(point.bayesError(), within(5 * point.quadratureError()));
  }

  @Test
  void withoutExamplesEveryAnswerIsAGuess() {
    for (TreeMachine machine : List.of(PERCEPTRON, TreeMachine.of(3, 0), TreeMachine.infinite(0))) {
      assertThat(List.of(machine.batch(0), machine.online(0), machine.query(0)))
          .containsOnly(List.of(new CurvePoint(0, 0, 0.5, 0.5, 0)));
    }
  }

  @Property(seed = "1", tries = 25)
  void batchBeatsOnlineAndMoreExamplesHelp(
      @ForAll @IntRange(min = -6, max = 40) int decade,
      @ForAll @DoubleRange(max = 0.49) double flip,
      @ForAll boolean infinite) {
    TreeMachine machine = infinite ? TreeMachine.infinite(flip) : TreeMachine.perceptron(flip);
    double alpha = Math.pow(10, decade);
    List<CurvePoint> batch = machine.batch(2 * alpha, alpha);
    assertThat(batch.get(0).bayesError()).isPositive().isLessThan(batch.get(1).bayesError());
    assertThat(batch.get(1).bayesError())
        .isLessThan(batch.get(1).gibbsError())
        .isLessThanOrEqualTo(machine.online(alpha).get(0).bayesError() * (1 + 1e-9));
  }
}
