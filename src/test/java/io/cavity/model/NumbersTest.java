package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.model.number.Errors;
import io.cavity.model.number.Estimates;
import io.cavity.numerics.Vectors;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The default model of a number, on tables whose truth is known. */
class NumbersTest {
  private static final Trainer DEFAULT = Trainer.defaults().threads(1);

  private interface Rule {
    double at(double[] x, double noise);
  }

  private static Table table(int rows, long seed, Rule rule) {
    double[][] x = Samples.gaussianRows(rows, 2, seed);
    Random random = new Random(~seed);
    double[] y = Vectors.of(rows, i -> rule.at(x[i], random.nextGaussian()));
    return Samples.with(Tables.of(x), "y", i -> y[i]);
  }

  private static double widening(double[] x, double noise) {
    return Math.sin(2 * x[0]) + 0.2 * Math.exp(Math.tanh(2 * x[1]) * 1.5) * noise;
  }

  @Test
  void theNoiseFieldGivesQuietAndNoisyRowsTheirOwnIntervals(@TempDir Path folder) {
    Regressor model = DEFAULT.regressor(table(500, 1, NumbersTest::widening));
    Table fresh = table(1500, 2, NumbersTest::widening);
    for (int side : new int[] {-1, 1}) {
      Table half = Samples.where(fresh, i -> side * Double.parseDouble(fresh.text(i, "x2")) > 0);
      assertThat(model.test(half).coverage()).isBetween(0.85, 0.96);
    }
    Estimates said = model.predict(Tables.of(new double[][] {{0, -1}, {0, 1}}));
    assertThat(said.deviation(1) / said.deviation(0)).isBetween(6.0, 36.0); // truly 18
    Errors own = model.selfAssessment();
    assertThat(own.logLoss())
        .isCloseTo(model.test(fresh).logLoss(), within(2 * own.logLossError().orElseThrow()));

    model.save(folder.resolve("m.cavity"));
    Regressor again = Regressor.load(folder.resolve("m.cavity"));
    assertThat(again.test(fresh).crps()).isEqualTo(model.test(fresh).crps());
    assertThat(again.selfAssessment().logLoss()).isEqualTo(own.logLoss());
  }

  @Test
  void evenNoiseGetsNoFieldAndAnEstimateThatDoesNotFlatter() {
    double heldOut = 0;
    double tested = 0;
    int fields = 0;
    for (int seed = 0; seed < 6; seed++) {
      Rule rule = (x, noise) -> x[0] * x[1] + 0.5 * noise;
      Regressor model = DEFAULT.regressor(table(80, 10 + seed, rule));
      heldOut += model.selfAssessment().crps();
      tested += model.test(table(500, 20 + seed, rule)).crps();
      fields += model.model().noiseField().isPresent() ? 1 : 0;
    }
    assertThat(heldOut / tested).isBetween(0.92, 1.15);
    assertThat(fields).isLessThanOrEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"1000, 0", "1e-9, 0", "1.8, 5000", "1e12, -3e12"})
  void predictionsFollowAChangeOfUnits(double scale, double shift) {
    Table fresh = table(5, 4, NumbersTest::widening);
    Estimates plain = DEFAULT.regressor(table(70, 3, NumbersTest::widening)).predict(fresh);
    Estimates other =
        DEFAULT
            .regressor(table(70, 3, (x, noise) -> scale * widening(x, noise) + shift))
            .predict(fresh);
    for (int row = 0; row < 5; row++) {
      assertThat((other.predicted(row) - shift) / scale)
          .isCloseTo(plain.predicted(row), within(1e-5));
      assertThat((other.high(row, 0.9) - shift) / scale)
          .isCloseTo(plain.high(row, 0.9), within(1e-5));
    }
  }

  @Test
  void theOrderOfTheRowsHasNoSay() {
    Table rows = table(90, 5, NumbersTest::widening);
    Table fresh = table(50, 6, NumbersTest::widening);
    Regressor model = DEFAULT.regressor(rows);
    assertThat(model.model().noiseField()).isPresent();
    assertThat(DEFAULT.regressor(Samples.shuffled(rows, 1)).test(fresh).crps())
        .isCloseTo(model.test(fresh).crps(), within(1e-6));
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 7.5, -3e8})
  void aConstantIsPredicted(double value) {
    Estimates said =
        DEFAULT.regressor(table(30, 7, (x, noise) -> value)).predict(table(3, 8, (x, noise) -> 0));
    double slack = 1e-8 * Math.max(1, Math.abs(value));
    assertThat(new double[] {said.predicted(0), said.low(1, 0.9), said.high(2, 0.9)})
        .containsOnly(new double[] {value}, within(slack));
  }

  @ParameterizedTest
  @ValueSource(doubles = {100, 1e9, -1e6})
  void oneWildValueSpoilsLittle(double wild) {
    Rule rule = (x, noise) -> x[0] + Math.sin(2 * x[1]) + 0.2 * noise;
    int[] row = {0};
    Regressor model =
        DEFAULT.regressor(table(150, 9, (x, noise) -> row[0]++ == 40 ? wild : rule.at(x, noise)));
    Table fresh = table(400, 10, rule);
    Errors errors = model.test(fresh);
    Errors clean = DEFAULT.regressor(table(150, 9, rule)).test(fresh);
    assertThat(errors.rmse()).isLessThan(1.2 * clean.rmse());
    assertThat(errors.crps()).isLessThan(1.2 * clean.crps());
    assertThat(errors.coverage()).isGreaterThan(clean.coverage() - 0.02);
  }

  @Test
  void severalWildValuesAtBothEndsSpoilLittle() {
    Rule rule = (x, noise) -> 50 + x[0] + 0.3 * noise;
    int[] row = {0};
    double[] slips = {100, 0.01, 100, 0.01};
    Regressor model =
        DEFAULT.regressor(
            table(200, 9, (x, noise) -> rule.at(x, noise) * (row[0] < 4 ? slips[row[0]++] : 1)));
    assertThat(model.test(table(400, 10, rule)).rmse()).isLessThan(0.36); // the noise is 0.3
  }

  @Test
  void copiesAndTiesMakeNoCeiling() {
    Table once = table(30, 13, (x, noise) -> 3 * x[0] + 0.3 * noise);
    Table thrice = once.rows(IntStream.range(0, 90).map(i -> i % 30).toArray());
    Table rounded = table(60, 14, (x, noise) -> Math.rint(60 + 3 * x[0] + noise));
    for (Table rows : List.of(thrice, rounded)) {
      assertThat(
              DEFAULT
                  .regressor(rows)
                  .predict(Tables.of(new double[][] {{4, 0}, {-4, 0}}))
                  .deviation(0))
          .isGreaterThan(0.3);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.2, 0.6})
  void intervalsHoldALabelThatIsRoundedMoreThanItIsNoisy(double size) {
    Rule rule = (x, noise) -> Math.rint(5 * x[0] + 3 * x[1] + size * noise);
    Regressor model = DEFAULT.regressor(table(300, 16, rule));
    Table fresh = table(2000, 17, rule);
    assertThat(model.test(fresh).coverage()).isBetween(0.87, 0.95);
    double usual = Vectors.mean(Vectors.of(fresh.rowCount(), model.predict(fresh)::deviation));
    assertThat(usual).isCloseTo(Math.sqrt(size * size + 1.0 / 12), within(0.06));
  }

  /**
   * The share that is held falls from all to four fifths as the intervals narrow by a few per cent.
   */
  @Test
  void intervalsHoldTheirShareOfNoiseThatHasJustTwoSizes() {
    Rule rule = (x, noise) -> 0.3 * x[0] + Math.signum(noise) + 0.02 * noise;
    Regressor model = DEFAULT.link("gaussian").regressor(table(1000, 18, rule));
    assertThat(model.selfAssessment().coverage()).isBetween(0.86, 0.94);
  }

  @Test
  void theQuantilesOfARoundedLabelRisePastAValueThatManyRowsHave() {
    Rule rule =
        (x, noise) ->
            Math.abs(x[0] + 0.02 * noise) < 0.6
                ? 0
                : Math.rint(12 * (x[0] + 0.02 * noise - Math.copySign(0.6, x[0])));
    Estimates said = DEFAULT.regressor(table(300, 19, rule)).predict(table(1000, 20, rule));
    for (int row = 0; row < said.size(); row++) {
      assertThat(said.distribution(row).twentieths()).isSorted();
    }
  }

  @Test
  void aValueThatMostRowsHaveGetsItsShareBetweenTheOthers() {
    Rule rule =
        (x, noise) ->
            Math.signum(x[0] + 0.5 * noise) * Math.max(0, Math.abs(x[0] + 0.5 * noise) - 1);
    Estimates said =
        DEFAULT
            .regressor(table(200, 15, rule))
            .predict(Tables.of(new double[][] {{0, 0}, {1, 0}, {-2, 0}}));
    assertThat(said.median(0)).isZero();
    assertThat(said.above(0, -1e-9) - said.above(0, 0)).isCloseTo(0.954, within(0.05));
    assertThat(said.above(2, 0)).isLessThan(0.001);
    assertThat(said.median(2)).isCloseTo(-1, within(0.3));
  }

  @Test
  void intervalsHoldOnTwentyFiveRows() {
    Rule rule = (x, noise) -> x[0] + Math.sin(2 * x[1]) + 0.3 * noise;
    Table fresh = table(300, 99, rule);
    assertThat(
            Vectors.sum(
                    12,
                    seed -> DEFAULT.regressor(table(25, 30 + seed, rule)).test(fresh).coverage())
                / 12)
        .isBetween(0.86, 0.95);
  }

  @Test
  void mostlyZerosHaveTheirShareAndNothingIsNegative() {
    Rule rule = (x, noise) -> Math.max(0, 100 * (x[0] + 0.5 * noise - 1));
    Estimates said =
        DEFAULT
            .regressor(table(200, 11, rule))
            .predict(Tables.of(new double[][] {{-1, 0}, {1, 0}, {2, 0}}));
    assertThat(said.high(0, 0.9)).isZero();
    assertThat(said.low(1, 0.9)).isZero();
    assertThat(said.above(1, 0)).isCloseTo(0.5, within(0.15));
    assertThat(said.predicted(2)).isCloseTo(100, within(35.0));
  }

  @Test
  void sixOrdersOfMagnitudeAreEachPredictedInProportion() {
    Regressor model =
        DEFAULT.regressor(
            table(200, 12, (x, noise) -> Math.pow(10, 3 + 1.3 * x[0] + 0.05 * noise)));
    Estimates said =
        model.predict(
            Tables.of(new double[][] {{-1.5, 0}, {0, 0}, {1.5, 0}, {-1e6, 1e6}, {1e6, 0}}));
    for (int row = 0; row < 3; row++) {
      assertThat(Math.log10(said.predicted(row))).isCloseTo(3 + 1.3 * 1.5 * (row - 1), within(0.1));
    }
    for (int far = 3; far < 5; far++) {
      assertThat(new double[] {said.low(far, 0.9), said.predicted(far), said.high(far, 0.9)})
          .isSorted();
      assertThat(said.low(far, 0.9)).isNotNegative();
      assertThat(said.predicted(far)).isLessThan(1e8);
    }
  }

  /** The values are those of scikit-learn's GaussianProcessRegressor. */
  @Test
  void textbookRegressionHasItsClosedForm() {
    Regressor model =
        Trainer.defaults()
            .link("gaussian")
            .scale(Scaling.NONE)
            .tune(Criterion.NONE)
            .lengthScale(5)
            .variance(2000)
            .noise(500)
            .regressor(Samples.dataset("mcycle"));
    Estimates said = model.predict(Tables.of(new double[][] {{20}}));
    assertThat(model.model().logEvidence()).isCloseTo(-621.2033967, within(1e-6));
    assertThat(said.predicted(0)).isCloseTo(-114.7712949, within(1e-6));
    assertThat(said.deviation(0)).isCloseTo(23.0750835, within(1e-6));
  }
}
