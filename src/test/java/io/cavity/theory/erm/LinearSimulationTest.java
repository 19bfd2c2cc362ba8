package io.cavity.theory.erm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.numerics.Vectors;
import io.cavity.theory.Estimate;
import io.cavity.theory.Runs;
import io.cavity.theory.replica.LinearSolution;
import io.cavity.theory.replica.LinearTheory;
import io.cavity.theory.setting.LinearModel;
import io.cavity.theory.setting.LinearModel.Loss;
import io.cavity.theory.setting.LinearModel.Penalty;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LinearSimulationTest {
  private static final int SIZE = 100;

  /** Relative. Corrections for the finite size are of the order 1/d. */
  private static final double ALLOWANCE = 2.0 / SIZE;

  @ParameterizedTest
  @CsvSource({
    "SQUARE, L2, 0.1", "SQUARE, L1, 0.3", "LOGISTIC, L2, 0.1",
    "LOGISTIC, L1, 0.2", "HINGE, L2, 0.5", "HINGE, L1, 0.4"
  })
  void agreesWithTheory(Loss loss, Penalty penalty, double lambda) {
    LinearModel model = new LinearModel(loss, penalty, lambda, 1.5, 0.2, 0.3);
    for (LinearSolution theory : LinearTheory.of(model).curve(0.6, 3)) {
      var measured =
          new LinearSimulation(model, SIZE, Runs.of(24, 1)).at(theory.alpha()).orElseThrow();
      assertAgrees(measured.error(), theory.error());
      assertAgrees(measured.m(), theory.m());
      assertAgrees(measured.q(), theory.q());
    }
  }

  private static void assertAgrees(Estimate measured, double theory) {
    assertThat(measured.mean())
        .isCloseTo(theory, within(3 * measured.standardError() + ALLOWANCE * theory));
  }

  @Property(tries = 60, seed = "1")
  void noNearbyWeightsHaveALowerRisk(
      @ForAll Loss loss,
      @ForAll Penalty penalty,
      @ForAll @IntRange(min = -6, max = 2) int logLambda,
      @ForAll @IntRange(min = 1, max = 40) int count) {
    var model = new LinearModel(loss, penalty, Math.pow(10, logLambda), 1, 0.1, 0.5);
    var random = new SplittableRandom(count);
    LinearSamples samples = LinearSamples.draw(model, 6, count, random);
    double[] best =
        new LinearTraining(model, samples).run(LinearSimulation.USUAL_STEPS).orElseThrow();
    double least = risk(model, samples, best);
    for (int trial = 0; trial < 200; trial++) {
      double reach = Math.pow(10, -random.nextInt(6));
      double[] near = Vectors.of(6, j -> best[j] + random.nextInt(-1, 2) * reach);
      assertThat(risk(model, samples, near)).isGreaterThan(least * (1 - 1e-7));
    }
  }

  private static double risk(LinearModel model, LinearSamples samples, double[] w) {
    double[] h = samples.fields(w);
    double loss =
        Vectors.sum(
            h.length,
            i ->
                switch (model.loss()) {
                  case SQUARE -> Math.pow(h[i] - samples.targets()[i], 2) / 2;
                  case LOGISTIC -> Math.log1p(Math.exp(-h[i]));
                  case HINGE -> Math.max(0, 1 - h[i]);
                });
    boolean absolute = model.penalty() == Penalty.L1;
    return loss
        + model.lambda() * Vectors.sum(w.length, j -> absolute ? Math.abs(w[j]) : w[j] * w[j] / 2);
  }

  @Test
  void separableSamplesHaveNoMinimumWithoutAPenalty() {
    assertThat(
            new LinearSimulation(LinearModel.of(Loss.LOGISTIC, Penalty.L2, 0), 10, Runs.of(2, 1))
                .at(3))
        .isEmpty();
  }
}
