package io.cavity.model;

import static io.cavity.Samples.assertSameProbabilities;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Progress;
import io.cavity.Samples;
import io.cavity.inference.Method;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The kernels auto and forest, through everything that a user does with a model. */
class DefaultModelTest {
  private static final Trainer TRAINER = Trainer.defaults();
  private static final Table TRAIN = Samples.dataset("pima-train");
  private static final Table TEST = Samples.dataset("pima-test");
  private static final Classifier PIMA = TRAINER.fit(TRAIN);

  @TempDir Path folder;

  /** The class is whether "dose" exceeds 30, or the site. The other columns are idle. */
  private static Table thresholds(int count, long seed, String... sites) {
    Random random = new Random(seed);
    double[][] rows = Samples.gaussianRows(count, 4, seed);
    Stream.of(rows).forEach(row -> row[1] = 20 * Math.exp(row[1]));
    List<String> site =
        Stream.generate(() -> sites[random.nextInt(sites.length)]).limit(count).toList();
    List<String> labels =
        IntStream.range(0, count)
            .mapToObj(i -> site.get(i).equals("west") ? "away" : rows[i][1] > 30 ? "high" : "low")
            .toList();
    return Tables.of(List.of("a", "dose", "b", "c"), rows)
        .withColumn("site", site)
        .withColumn("y", labels);
  }

  private static Table changed(Table table, String column, IntFunction<String> cell) {
    return table.withColumn(column, IntStream.range(0, table.rowCount()).mapToObj(cell).toList());
  }

  @Test
  void theForestAloneGivesItsReferenceValues() {
    Classifier model =
        TRAINER
            .kernel("forest")
            .tune(Criterion.NONE)
            .lengthScale(20)
            .variance(3)
            .tolerance(1e-9)
            .fit(TRAIN);
    assertThat(model.logEvidence()).isCloseTo(-102.36498, within(1e-5));
    assertThat(model.predict(TEST).probabilities(0)[1]).isCloseTo(0.825555, within(1e-6));
    assertThat(model.test(TEST).logLoss()).isCloseTo(0.454690, within(1e-6));
  }

  @Test
  void autoIsTheDefaultUnlessASettingSpeaksOfOneSmoothKernel() {
    Function<Trainer, String> kernel = trainer -> trainer.plan().kernel().toString();
    assertThat(
            Stream.of(
                    TRAINER,
                    TRAINER.method(Method.SPARSE),
                    TRAINER.method(Method.ONLINE),
                    TRAINER.noise(2),
                    TRAINER.flip(0.1),
                    TRAINER.bias(0),
                    TRAINER.method(Method.NAIVE),
                    TRAINER.method(Method.ENSEMBLE),
                    TRAINER.method(Method.LAPLACE),
                    TRAINER.method(Method.EXACT),
                    TRAINER.tune(Criterion.EVIDENCE))
                .map(kernel))
        .containsOnly("auto");
    assertThat(
            Stream.of(
                    TRAINER.lengthScale(2),
                    TRAINER.variance(2),
                    TRAINER.ard(true),
                    TRAINER.scale(Scaling.NONE),
                    TRAINER.tune(Criterion.LOO),
                    TRAINER.noise(0))
                .map(kernel))
        .containsOnly("rbf");
    assertThat(PIMA.test(TEST).logLoss()).isLessThan(0.45);
    assertThat(PIMA.hyperparameters().lengthScale()).isPositive();
    assertThat(PIMA.hyperparameters().variance()).isPositive();
    assertThat(PIMA.relevance().get(0).column()).isEqualTo("glu");
  }

  @Test
  void aThresholdIsFoundAmongIdleColumns() {
    Table train = thresholds(300, 1, "north", "south");
    Table test = thresholds(1000, 2, "north", "south");
    Classifier model = TRAINER.fit(train);
    assertThat(model.test(test).logLoss())
        .isLessThan(TRAINER.kernel("rbf").fit(train).test(test).logLoss() / 2);
    assertThat(model.relevance().get(0).column()).isEqualTo("dose");
    assertThat(model.relevance().get(0).share()).isGreaterThan(0.7);
    CutRates dose = model.cuts().get(1);
    int peak =
        IntStream.range(0, 64)
            .boxed()
            .max(Comparator.comparingDouble(b -> dose.rates()[b]))
            .orElseThrow();
    assertThat(30.0).isBetween(dose.edges()[peak - 1], dose.edges()[peak + 2]);
  }

  @ParameterizedTest
  @ValueSource(strings = {"99999", "-1e9", "1e15"})
  void aWildCellDoesNotEraseItsColumn(String wild) {
    Table spoilt = changed(TRAIN, "glu", row -> row == 3 ? wild : TRAIN.text(row, "glu"));
    assertThat(TRAINER.fit(spoilt, "type").test(TEST).logLoss())
        .isCloseTo(PIMA.test(TEST).logLoss(), within(0.012));
  }

  @Test
  void unitsAndTheOrderOfRowsChangeNothing() {
    UnaryOperator<Table> converted =
        table ->
            changed(
                table,
                "glu",
                row -> Double.toString(7 + Double.parseDouble(table.text(row, "glu")) / 18));
    Predictions other =
        TRAINER
            .fit(Samples.shuffled(converted.apply(TRAIN), 3), "type")
            .predict(converted.apply(TEST));
    Predictions usual = PIMA.predict(TEST);
    for (int row = 0; row < TEST.rowCount(); row++) {
      assertThat(other.probabilities(row)).containsExactly(usual.probabilities(row), within(1e-6));
    }
  }

  @Test
  void theOrderOfColumnsChangesNothing() {
    double[][] rows = Samples.gaussianRows(450, 3, 4);
    int[] labels = Samples.labels(rows, 0.1, 5);
    double[][] turned =
        Stream.of(rows).map(row -> new double[] {row[2], row[0], row[1]}).toArray(double[][]::new);
    Predictions usual = TRAINER.fit(rows, labels).predict(rows);
    Predictions other = TRAINER.fit(turned, labels).predict(turned);
    for (int row = 0; row < rows.length; row++) {
      assertThat(other.probabilities(row)).containsExactly(usual.probabilities(row), within(1e-4));
    }
  }

  @Test
  void threadsChangeNoByteAndTuningShowsProgress() throws IOException {
    Table train = thresholds(420, 3, "north", "south", "west");
    List<Double> done = new ArrayList<>();
    Progress listener =
        (task, fraction) -> {
          if (task.equals("Tuning")) {
            done.add(fraction);
          }
        };
    TRAINER.threads(1).progress(listener).fit(train).save(folder.resolve("one"));
    TRAINER.threads(3).fit(train).save(folder.resolve("three"));
    assertThat(folder.resolve("one")).hasSameBinaryContentAs(folder.resolve("three"));
    assertThat(done).hasSizeGreaterThan(10).isSorted().doesNotHaveDuplicates();
  }

  @Test
  void heldValuesGiveTheSameModelAndSoDoesAFullBasis() {
    Trainer held = TRAINER.hold(PIMA.hyperparameters());
    assertSameProbabilities(held.fit(TRAIN), PIMA, TEST, 0);
    Trainer exact = held.tolerance(1e-9);
    assertSameProbabilities(exact.basis(200).fit(TRAIN), exact.fit(TRAIN), TEST, 1e-7);
    assertThat(exact.basis(200).fit(TRAIN).forestShare().orElseThrow()).isBetween(0.2, 0.7);
  }

  @Test
  void theLeaveOneOutEstimateIsCloseToRefits() {
    assertThat(PIMA.leaveOneOut().logLoss())
        .isCloseTo(PIMA.exactLeaveOneOut().logLoss(), within(1e-3));
  }

  @ParameterizedTest
  @CsvSource({
    "auto, TAP",
    "auto, NAIVE",
    "auto, SPARSE",
    "auto, ONLINE",
    "forest, TAP",
    "forest*rbf+perceptron, TAP"
  })
  void aSavedModelLearnsNewCategoriesAndClasses(String kernel, Method method) {
    Classifier model =
        TRAINER.kernel(kernel).method(method).fit(thresholds(120, 4, "north", "south", "middle"));
    model.save(folder.resolve("model"));
    Classifier loaded = Classifier.load(folder.resolve("model"));
    Table familiar = thresholds(200, 5, "north", "south");
    assertSameProbabilities(loaded, model, familiar, 0);
    assertThat(loaded.test(familiar).errorRate()).isLessThan(0.05);

    Table more = thresholds(150, 6, "east", "north", "south", "west");
    Classifier updated = loaded.updateWithoutRetuning(more, Progress.NONE);
    assertThat(updated.classes()).containsExactly("away", "high", "low");
    assertThat(updated.test(familiar).errorRate()).isLessThan(0.3);
    updated.save(folder.resolve("model"));
    assertSameProbabilities(Classifier.load(folder.resolve("model")), updated, more, 0);
    if (model.origin().method().isDense()) {
      Classifier retuned = loaded.updateAndRetune(more, Progress.NONE);
      assertThat(retuned.test(thresholds(300, 7, "east", "west")).errorRate()).isLessThan(0.05);
    }
  }

  @Test
  void flippedLabelsAreSeenThrough() {
    Table clean = thresholds(300, 8, "north");
    Table train =
        changed(
            clean,
            "y",
            row -> (row % 10 == 0) == clean.text(row, "y").equals("high") ? "low" : "high");
    Classifier model = TRAINER.tuneFlip().fit(train, "y");
    assertThat(model.hyperparameters().flip()).isBetween(0.05, 0.15);
    assertThat(model.test(thresholds(500, 9, "north")).errorRate()).isLessThan(0.03);
  }

  @Test
  void aFewColumnsAreFoundInAWideTable() {
    double[][] rows = Samples.gaussianRows(260, 1500, 10);
    int[] labels = IntStream.range(0, rows.length).map(i -> i % 2).toArray();
    for (int i = 0; i < rows.length; i++) {
      for (int c = 0; c < 5; c++) {
        rows[i][c] = Math.exp(2 * (rows[i][c] + 2 * labels[i]));
      }
    }
    Classifier model = TRAINER.fit(Arrays.copyOf(rows, 60), Arrays.copyOf(labels, 60));
    assertThat(model.notices()).isEmpty();
    Predictions found = model.predict(rows);
    assertThat(IntStream.range(60, 260).filter(i -> found.choice(i) != labels[i]).count())
        .isLessThan(20);
  }

  @Test
  void aColumnOfTwoValuesCanLaterHaveMore() {
    Table counts =
        Tables.of(
            List.of("x"),
            Samples.column(
                IntStream.range(0, 120).mapToDouble(i -> i < 40 ? i % 2 : i % 10).toArray()));
    Table all =
        changed(
            counts, "y", row -> counts.text(row, "x").matches("[1-4]") ? "few" : "none or many");
    Classifier model =
        TRAINER
            .fit(Samples.slice(all, 0, 40))
            .updateWithoutRetuning(Samples.slice(all, 40, 120), Progress.NONE);
    assertThat(model.test(all).errorRate()).isLessThan(0.1);
  }

  @Test
  void relevanceDoesNotFollowTheOrderOfRows() {
    double[][] rows = Samples.gaussianRows(200, 2, 11);
    IntStream.range(0, 200).forEach(i -> rows[i][1] = i % 2);
    int[] labels = Stream.of(rows).mapToInt(row -> row[0] + 3 * row[1] > 1.5 ? 1 : 0).toArray();
    assertThat(TRAINER.fit(rows, labels).relevance().get(0).column()).isEqualTo("x2");
  }

  @Test
  void optionsThatWouldDoNothingAreRefused() {
    Trainer auto = TRAINER.kernel("auto");
    assertThatThrownBy(() -> auto.ard(true).fit(TRAIN))
        .hasMessageContaining("--ard does not apply");
    assertThatThrownBy(() -> auto.tune(Criterion.LOO).tuneParameter("cut_rate").fit(TRAIN))
        .hasMessageContaining("Only --tune evidence");
  }
}
