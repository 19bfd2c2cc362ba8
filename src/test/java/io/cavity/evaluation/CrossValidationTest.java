package io.cavity.evaluation;

import static io.cavity.Samples.dataset;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Samples;
import io.cavity.fit.Model;
import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CrossValidationTest {
  private static final Table PIMA = dataset("pima-train");

  @Test
  void foldsPartitionTheRowsInProportion() {
    List<String> tested = new ArrayList<>();
    for (Split fold : new Strata(PIMA, Schema.defaults()).folds(7, new Random(1))) {
      List<String> held = places(fold.test());
      tested.addAll(held);
      assertThat(places(fold.train())).hasSize(200 - held.size()).doesNotContainAnyElementsOf(held);
      assertThat(held).hasSizeBetween(28, 29);
      assertThat(
              IntStream.range(0, held.size())
                  .filter(row -> fold.test().text(row, "type").equals("Yes"))
                  .count())
          .isBetween(9L, 10L);
    }
    assertThat(tested).containsExactlyInAnyOrderElementsOf(places(PIMA));
  }

  private static List<String> places(Table table) {
    return IntStream.range(0, table.rowCount()).mapToObj(table::place).toList();
  }

  @Test
  void eachFoldIsAFreshFitAndTheStandardErrorIsTheirs() {
    Evaluation result = new CrossValidation(4, 1).run(Trainer.defaults().seed(5), PIMA);
    double[] losses =
        new Strata(PIMA, Schema.defaults())
            .folds(4, new Random(5)).stream()
                .mapToDouble(
                    fold -> Trainer.defaults().fit(fold.train()).test(fold.test()).logLoss())
                .toArray();
    assertThat(result.value(Metric.LOG_LOSS).orElseThrow())
        .isCloseTo(Vectors.mean(losses), within(1e-12));
    assertThat(result.standardError(Metric.LOG_LOSS).orElseThrow())
        .isCloseTo(Spread.of(losses).deviation() / 2, within(1e-12));
  }

  @Test
  void noiseLooksLikeNoiseEvenWhenTuningOverfitsIt() {
    List<String> labels = new Random(2).ints(80, 0, 2).mapToObj(Integer::toString).toList();
    Table noise = Tables.of(Samples.gaussianRows(80, 25, 1)).withColumn("label", labels);
    Evaluation result =
        new CrossValidation(4, 1)
            .run(Trainer.defaults().ard(true).tune(Criterion.PLAIN_EVIDENCE), noise);
    Classifier whole = Trainer.defaults().ard(true).tune(Criterion.PLAIN_EVIDENCE).fit(noise);
    assertThat(
            Metric.INFORMATION.of(Scored.of(whole, whole.leaveOneOutAtTunedValues())).orElseThrow())
        .isGreaterThan(0.1);
    assertThat(Metric.INFORMATION.of(result.leaveOneOut()).orElseThrow()).isLessThan(0);
    // Each fold is calibrated towards guessing, so its gain is 0 but for chance.
    assertThat(result.value(Metric.INFORMATION).orElseThrow())
        .isLessThan(2 * result.standardError(Metric.INFORMATION).orElseThrow());
  }

  @Test
  void rareClassesRareValuesAndOddSpellingsSurviveEveryFold() {
    List<String> labels =
        IntStream.range(0, 24)
            .mapToObj(
                i -> i == 0 ? "rare" : i == 1 ? "" : i == 2 ? "ANT" : i % 2 == 0 ? "ant" : "bee")
            .toList();
    List<String> rooms =
        IntStream.range(0, 24).mapToObj(i -> i == 5 ? "4+" : Integer.toString(i % 4)).toList();
    Table table =
        Tables.of(Samples.gaussianRows(24, 1, 1))
            .withColumn("rooms", rooms)
            .withColumn("label", labels);
    Trainer trainer = Trainer.defaults().schema(Schema.defaults().categorical(List.of("rooms")));
    Evaluation result = new CrossValidation(22, 2).run(trainer, table);
    assertThat(result.pooled().rows()).hasSize(46);
    assertThat(result.warnings())
        .anyMatch(warning -> warning.contains("rare") && warning.contains("counts as an error"));
    assertThatThrownBy(() -> new CrossValidation(24, 1).run(trainer, table))
        .hasMessageContainingAll("--folds", "23");
  }

  @Test
  void inputsThatSayNothingScoreAsChance() {
    List<String> smoker = IntStream.range(0, 30).mapToObj(i -> i % 4 < 2 ? "yes" : "no").toList();
    List<String> labels = IntStream.range(0, 30).mapToObj(i -> i % 2 == 0 ? "a" : "b").toList();
    Table constant = Tables.of(new double[30][1]).withColumn("label", labels);
    assertThat(new CrossValidation(10, 1).run(Trainer.defaults(), constant).value(Metric.AUC))
        .hasValue(0.5);

    Table balanced = constant.withColumn("x1", smoker).rows(IntStream.range(0, 20).toArray());
    for (Baseline baseline : Baseline.values()) {
      Scored scored = baseline.test(new Split(balanced, balanced), Schema.defaults(), 0);
      assertThat(Metric.ERROR_RATE.of(scored)).hasValue(0.5);
      if (baseline != Baseline.FOREST) { // a tree votes for one class even where its leaf is tied
        assertThat(Metric.LOG_LOSS.of(scored).orElseThrow()).isCloseTo(Math.log(2), within(0.1));
      }
    }
  }

  @Test
  void aFailureSaysWhichFitFailed() {
    double[][] once = Samples.column(1, Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    Table table = Tables.of(once).withColumn("label", List.of("a", "a", "a", "b", "b", "b"));
    assertThatThrownBy(() -> new CrossValidation(3, 1).run(Trainer.defaults(), table))
        .hasMessageStartingWith("In one of the folds");
    assertThatThrownBy(
            () -> Comparer.of(Trainer.defaults().noise(0)).kernels("perceptron").compare(PIMA))
        .hasMessageStartingWith("Fitting tap with perceptron");
  }

  @Test
  void sharedHyperparametersAreTapsColumnByColumn() {
    Comparison result =
        Comparer.of(Trainer.defaults().ard(true))
            .methods(Method.NAIVE, Method.TAP)
            .kernels("rbf")
            .shared(true)
            .compare(PIMA);
    Model naive = result.entries().get(0).model().orElseThrow();
    Model tap = result.entries().get(1).model().orElseThrow();
    assertThat(naive.origin().method()).isEqualTo(Method.NAIVE);
    assertThat(naive.hyperparameters().all().stream().map(Hyperparameter::value))
        .containsExactlyElementsOf(
            tap.hyperparameters().all().stream().map(Hyperparameter::value).toList());
    assertThat(result.pairs())
        .singleElement()
        .matches(pair -> pair.reference().method().equals("tap"));
    assertThatThrownBy(() -> Trainer.defaults().hold(tap.hyperparameters()).fit(dataset("iris")))
        .hasMessageContaining("other columns");
  }

  @Test
  void aComparisonUsesTheFoldsOfAnEvaluation() {
    Trainer trainer = Trainer.defaults().seed(3);
    Comparison compared =
        Comparer.of(trainer).methods(Method.TAP).kernels("auto").crossValidate(PIMA, 3);
    assertThat(Metric.LOG_LOSS.of(compared.entries().get(0).scored()))
        .isEqualTo(new CrossValidation(3, 1).run(trainer, PIMA).value(Metric.LOG_LOSS));
  }

  @ParameterizedTest
  @EnumSource(Baseline.class)
  void aBaselineIsCompetentAndRepeatable(Baseline baseline) {
    Split pima = new Split(PIMA, dataset("pima-test"));
    Scored scored = baseline.test(pima, Schema.defaults(), 0);
    assertThat(Metric.LOG_LOSS.of(scored).orElseThrow())
        .isBetween(0.42, 0.52); // guessing scores 0.63
    assertThat(Difference.between(scored, baseline.test(pima, Schema.defaults(), 0)).largestGap())
        .isZero();
    Split iris = new Strata(dataset("iris"), Schema.defaults()).sample(90, new Random(1));
    assertThat(Metric.LOG_LOSS.of(baseline.test(iris, Schema.defaults(), 0)).orElseThrow())
        .isLessThan(0.4);
  }

  /** The labels are noise, and one class weighs nine times the other, so its probability is 0.9. */
  @ParameterizedTest
  @EnumSource(Baseline.class)
  void aBaselineLearnsTheWeights(Baseline baseline) {
    Table noise =
        Samples.with(
            Tables.of(Samples.gaussianRows(240, 3, 5)), "w", row -> row % 2 == 0 ? 1000 : 9000);
    Table rows = Samples.with(noise, "y", row -> row % 2);
    Split split = new Split(Samples.slice(rows, 0, 120), Samples.slice(rows, 120, 240));

    Scored scored = baseline.test(split, Schema.defaults().weight("w"), 0);

    assertThat(
            scored.rows().stream()
                .mapToDouble(row -> Math.exp(row.logProbabilities()[1]))
                .average()
                .orElseThrow())
        .isBetween(0.78, 0.95);
    assertThat(scored.weight()).isCloseTo(120, within(1e-9));
  }
}
