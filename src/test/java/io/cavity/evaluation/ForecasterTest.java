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
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ForecasterTest {

  private static Table rule(int rows, int classes, long seed) {
    double[][] x = gaussianRows(rows, 4, seed);
    return with(
        Tables.of(x),
        "y",
        row ->
            (int) Vectors.clamp(x[row][0] + x[row][1] * x[row][2] + classes / 2.0, 0, classes - 1));
  }

  @ParameterizedTest
  @CsvSource({"rbf, 2", "rbf, 3", "auto, 2", "auto, 3"})
  void comesCloseToARealRefit(String kernel, int classes) {
    Trainer trainer = Trainer.defaults().kernel(kernel);
    Table test = rule(2000, classes, 9);
    Forecast forecast = new Forecaster(List.of(4.0, 1.0)).run(trainer, rule(120, classes, 1));
    double truth = trainer.fit(rule(480, classes, 1)).test(test).logLoss();
    Forecast.Point later = forecast.points().get(1);

    assertThat(forecast.points().get(0).logLoss())
        .isEqualTo(forecast.model().leaveOneOut().logLoss());
    assertThat(later.rows()).isEqualTo(480);
    assertThat(Math.log(later.ratio()))
        .isCloseTo(Math.log(truth / forecast.model().test(test).logLoss()), within(0.25));
    assertThat(truth).isBetween(later.low(), later.high());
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
