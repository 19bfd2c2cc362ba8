package io.cavity.evaluation;

import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ForecasterTest {

  private static Table rule(int rows, int classes, double noise, long seed) {
    double[][] x = gaussianRows(rows, 4, seed);
    Random random = new Random(-seed);
    return with(
        Tables.of(x),
        "y",
        row -> {
          double field = x[row][0] + x[row][1] * x[row][2] + noise * random.nextGaussian();
          return (int) Vectors.clamp(field + classes / 2.0, 0, classes - 1);
        });
  }

  /** The logarithm of the ratio from 120 rows to 480, as forecast and as a refit finds it. */
  private record Trial(double forecast, double real) {
    static Trial of(Trainer trainer, int classes, double noise, long seed) {
      Table test = rule(2000, classes, noise, 9);
      Forecast forecast =
          new Forecaster(List.of(4.0, 1.0)).run(trainer, rule(120, classes, noise, seed));
      double truth = trainer.fit(rule(480, classes, noise, seed)).test(test).logLoss();
      Forecast.Point later = forecast.points().get(1);

      assertThat(forecast.points().get(0).logLoss())
          .isEqualTo(forecast.model().selfAssessment().logLoss());
      assertThat(later.rows()).isEqualTo(480);
      assertThat(truth).isBetween(later.low(), later.high());
      return new Trial(
          Math.log(later.ratio()), Math.log(truth / forecast.model().test(test).logLoss()));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void comesCloseToARealRefit(int classes) {
    Trial trial = Trial.of(Trainer.defaults().kernel("rbf"), classes, 0, 1);
    assertThat(trial.forecast).isCloseTo(trial.real, within(0.25));
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void theDefaultKernelComesCloseOnNoisyLabels(int classes) {
    Trial trial = Trial.of(Trainer.defaults(), classes, 0.5, 1);
    assertThat(trial.forecast).isCloseTo(trial.real, within(0.1));
  }

  /** The manual says that it is too cautious here. Its range must still hold the refit. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void theDefaultKernelForecastsMostOfTheGainOfAnExactRule(int classes) {
    Trial trial = Trial.of(Trainer.defaults(), classes, 0, 1);
    assertThat(trial.forecast / trial.real).isBetween(0.5, 1.0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"rbf", "auto"})
  void noiseGainsNothing(String kernel) {
    Random random = new Random(1);
    Table noise = with(Tables.of(gaussianRows(200, 3, 1)), "y", row -> random.nextInt(2));

    assertThat(Forecaster.defaults().run(Trainer.defaults().kernel(kernel), noise).points())
        .allSatisfy(point -> assertThat(point.ratio()).isBetween(0.97, 1.0));
  }
}
