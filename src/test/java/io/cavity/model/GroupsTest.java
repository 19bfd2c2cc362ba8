package io.cavity.model;

import static io.cavity.Samples.assertSameProbabilities;
import static io.cavity.Samples.dataset;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.generated;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.slice;
import static io.cavity.Samples.where;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.evaluation.CrossValidation;
import io.cavity.evaluation.Metric;
import io.cavity.inference.Fields;
import io.cavity.inference.Method;
import io.cavity.model.number.Estimates;
import io.cavity.numerics.Vectors;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsTest {
  private static final Table PIMA = dataset("pima-train");
  private static final Trainer FIXED =
      Trainer.defaults()
          .lengthScale(3)
          .variance(2)
          .tune(Criterion.NONE)
          .tolerance(1e-9)
          .schema(Schema.defaults().group("g"));

  @TempDir Path directory;

  @Test
  void matchesTheReferenceAndItsRefit() {
    Classifier model = FIXED.fit(with(PIMA, "g", row -> row / 5));

    assertThat(firstFive(model.leaveOneOut()))
        .containsExactly(new double[] {0.05227, 0.55222, 0.10933, 0.61886, 0.05425}, within(6e-6));
    assertThat(firstFive(model.exactLeaveOneOut()))
        .containsExactly(new double[] {0.05205, 0.55329, 0.10868, 0.61963, 0.05404}, within(6e-6));
    assertThat(firstFive(reopened(model, directory).leaveOneOut()))
        .containsExactly(firstFive(model.leaveOneOut()));
    assertSameProbabilities(model, FIXED.schema(Schema.defaults()).fit(PIMA), PIMA, 0);
  }

  private static double[] firstFive(Assessment rows) {
    return Vectors.of(5, row -> rows.predictions().probability(row, "Yes"));
  }

  @ParameterizedTest
  @CsvSource({
    "TAP, rbf, 1, 0",
    "NAIVE, rbf, 1, 0",
    "ENSEMBLE, rbf, 1, 0",
    "SPARSE, rbf, 1, 0",
    "TAP, perceptron, 1, 0",
    "TAP, rbf, 0, 0",
    "TAP, rbf, 0.2, 0.05"
  })
  void groupsOfOneGiveLeaveOneOut(Method method, String kernel, double noise, double flip) {
    Table iris = dataset("iris");
    Trainer plain = FIXED.method(method).kernel(kernel).noise(noise).flip(flip).lengthScale(1);
    Trainer trainer = method == Method.SPARSE ? plain.basis(20) : plain;

    assertSameFields(
        trainer.fit(with(iris, "g", row -> row)).leaveOneOut(),
        trainer.schema(Schema.defaults()).fit(iris).leaveOneOut(),
        1e-6);
  }

  /** Groups of 300 are taken out of the weights, and the others out of their joint field. */
  @ParameterizedTest
  @ValueSource(ints = {7, 300})
  void sparseWithEveryRowEqualsDense(int size) {
    Table table =
        with(with(generated(400, 6, 1), "g", row -> row / size), "w", row -> row % 10 == 0 ? 2 : 1);
    Trainer trainer = FIXED.schema(Schema.defaults().group("g").weight("w")).lengthScale(1.5);

    assertSameFields(
        trainer.method(Method.SPARSE).basis(400).fit(table).leaveOneOut(),
        trainer.fit(table).leaveOneOut(),
        1e-6);
  }

  @Test
  void aSmallBasisComesCloseToItsRefit() {
    Table table = with(generated(900, 3, 2), "g", row -> row < 300 ? -1 : row / 50);
    Classifier model =
        FIXED.tolerance(1e-4).lengthScale(1).method(Method.SPARSE).basis(30).fit(table);

    for (int[] span : new int[][] {{0, 300}, {300, 350}}) {
      Classifier refit =
          Trainer.defaults()
              .basisOf(model)
              .fit(where(table, row -> row < span[0] || row >= span[1]), model.encoding());
      Predictions wanted = refit.predict(table);
      for (int row = span[0]; row < span[1]; row++) {
        assertThat(model.leaveOneOut().predictions().probability(row, "1"))
            .isCloseTo(wanted.probability(row, "1"), within(0.02));
      }
    }
  }

  /** A group says a million times more of its own stretch than the others do. */
  @ParameterizedTest
  @ValueSource(ints = {40, 300})
  void quietGroupsWithTheirOwnStretchesEqualTheirRefits(int size) {
    Table rows = Tables.of(Vectors.rows(2 * size, row -> new double[] {1.0 * row / size}));
    Table table = with(with(rows, "g", row -> row / size), "y", row -> Math.sin(2.0 * row / size));
    Trainer trainer =
        FIXED.tolerance(1e-4).scale(Scaling.NONE).lengthScale(0.3).link("gaussian").noise(1e-8);
    Regressor model = trainer.method(Method.SPARSE).basis(12).regressor(table);

    Estimates wanted =
        (Estimates)
            Trainer.defaults()
                .basisOf(model)
                .model(where(table, row -> row < size), model.encoding())
                .predict(table);
    Estimates found = model.leaveOneOut().predictions();
    for (int row = size; row < 2 * size; row++) {
      assertThat(found.predicted(row))
          .isCloseTo(wanted.predicted(row), within(0.01 * wanted.deviation(row)));
      assertThat(found.deviation(row) / wanted.deviation(row)).isCloseTo(1, within(0.01));
    }
  }

  private static void assertSameFields(Assessment actual, Assessment expected, double tolerance) {
    for (int k = 0; k < expected.predictions().fields().size(); k++) {
      Fields found = actual.predictions().fields().get(k);
      assertThat(found.means())
          .containsExactly(expected.predictions().fields().get(k).means(), within(tolerance));
      assertThat(found.variances())
          .containsExactly(expected.predictions().fields().get(k).variances(), within(tolerance));
    }
  }

  /** Each of 30 people has six nearly equal rows, and a label that is a coin toss. */
  private static Table people() {
    Random random = new Random(3);
    double[][] centres = gaussianRows(30, 4, 4);
    Table table =
        Tables.of(
            Vectors.rows(
                180,
                row -> Vectors.of(4, c -> centres[row / 6][c] + 0.05 * random.nextGaussian())));
    return with(with(table, "g", row -> "p" + row / 6), "y", row -> row / 6 % 2);
  }

  @Test
  void rowsThatVouchForEachOtherNoLongerDo() {
    Trainer trainer = Trainer.defaults().kernel("rbf");
    Classifier named = trainer.schema(Schema.defaults().id("g").group("none")).fit(people());
    Trainer grouped = trainer.schema(Schema.defaults().id("g").group("g"));

    assertThat(named.leaveOneOut().errors()).isZero();
    Classifier byEvidence = grouped.fit(people());
    assertThat(byEvidence.leaveOneOut().errorRate()).isGreaterThan(0.3);
    assertThat(
            new CrossValidation(5, 1).run(grouped, people()).value(Metric.ERROR_RATE).orElseThrow())
        .isGreaterThan(0.3);
    assertThat(grouped.tune(Criterion.LOO).fit(people()).leaveOneOut().logLoss())
        .isLessThan(0.75)
        .isLessThan(byEvidence.leaveOneOut().logLoss());
  }

  @Test
  void anUpdateJoinsTheOldGroups() {
    Table table = with(PIMA, "g", row -> row < 100 ? "P" + row % 9 : "p" + row % 11);
    Classifier first = FIXED.fit(slice(table, 0, 100));

    assertSameFields(
        reopened(first, directory).update(slice(table, 100, 200)).leaveOneOut(),
        FIXED.fit(table, first.encoding()).leaveOneOut(),
        1e-7);
    assertThatThrownBy(() -> first.update(PIMA)).hasMessageContaining("no column \"g\"");
    assertThatThrownBy(() -> FIXED.fit(with(PIMA, "g", row -> row == 2 ? "" : row)))
        .hasMessageContainingAll("line 4", "group is missing");
  }

  /** People with six alike recordings each, whose label only the first column tells of. */
  private static Table recordings(int people, int each, long seed) {
    double[][] person = gaussianRows(people, 7, seed);
    double[][] jitter = gaussianRows(people * each, 6, ~seed);
    Table inputs =
        Tables.of(
            Vectors.rows(
                people * each, i -> Vectors.of(6, c -> person[i / each][c] + 0.3 * jitter[i][c])));
    return with(
        with(inputs, "person", i -> i / each),
        "y",
        i -> person[i / each][0] + person[i / each][6] > 0 ? 1 : 0);
  }

  @Test
  void theDefaultModelDoesNotLearnToRecogniseGroups() {
    Table strangers = recordings(1000, 1, 99);
    ToDoubleFunction<Schema> loss =
        schema ->
            Vectors.sum(
                4,
                seed ->
                    Trainer.defaults()
                        .schema(schema)
                        .fit(recordings(32, 6, seed))
                        .test(strangers)
                        .logLoss());

    assertThat(loss.applyAsDouble(Schema.defaults().group("person")))
        .isLessThan(
            0.9 * loss.applyAsDouble(Schema.defaults().ignore(List.of("person")).group("none")));
  }
}
