package io.cavity.theory.olm.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NestedMachineTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "2, 0.5", "0.5, 3"})
  void winsAsOftenAsWhenEveryLevelIsDrawn(double gamma, double innerGamma) {
    int trials = 40_000;
    NestedMachine.Trials found =
        new NestedMachine(2, 1, new Environments(2, gamma, 3, innerGamma)).run(trials, 1);
    SplittableRandom random = new SplittableRandom(2);
    DoubleSupplier inner =
        () ->
            Vectors.maxAbs(Vectors.of(8, z -> Math.pow(random.nextExponential(), 1 / innerGamma)));
    DoubleSupplier outer =
        () ->
            Vectors.maxAbs(
                Vectors.of(
                    4, t -> Math.pow(random.nextExponential(), 1 / gamma) + inner.getAsDouble()));
    double[] wins = new double[4];
    for (int t = 0; t < trials; t++) {
      wins[Vectors.argMax(Vectors.of(4, s -> found.levels()[s] + outer.getAsDouble()))]++;
    }

    assertThat(found.wins()).containsExactly(wins, within(4 * Math.sqrt(trials / 2.0)));
  }

  @Test
  void anExponentialEnvironmentOutsideALighterOneSetsBetaToOne() {
    NestedMachine.Trials found =
        new NestedMachine(5, 0.5, new Environments(20, 1, 20, 2)).run(40_000, 1);

    assertThat(found.beta().orElseThrow().mean())
        .isCloseTo(1, within(4 * found.beta().orElseThrow().standardError()));
    assertThat(found.pValue().orElseThrow()).isGreaterThan(0.001);
  }

  @ParameterizedTest
  @CsvSource({"0.5, 1", "1, 1", "2, 1"})
  void betaIsTheSlopeOfTheTailWhereTheWinnerLies(double gamma, double innerGamma) {
    Environments around = new Environments(20, gamma, 20, innerGamma);
    Estimate beta = new NestedMachine(6, 0.5, around).run(100_000, 1).beta().orElseThrow();
    assertThat(beta.mean()).isCloseTo(around.betaAtWinner(6), within(3 * beta.standardError()));
  }
}
