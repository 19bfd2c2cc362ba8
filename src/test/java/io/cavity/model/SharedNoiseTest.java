package io.cavity.model;

import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.where;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.inference.Method;
import io.cavity.numerics.Vectors;
import io.cavity.table.Scaling;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameters;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The noise that the rows of a group have in common. */
class SharedNoiseTest {
  private static final Trainer GROUPED =
      Trainer.defaults().schema(Schema.defaults().label("y").group("g"));
  private static final Trainer FIXED =
      GROUPED
          .lengthScale(2)
          .variance(2)
          .tune(Criterion.NONE)
          .tolerance(1e-9)
          .parameter("shared_noise", 0.6);
  private static final Table ROWS =
      with(
          with(Tables.of(gaussianRows(40, 2, 1)), "g", row -> row % 9),
          "y",
          row -> (row % 9 + row / 30) % 2);

  @TempDir Path directory;

  /**
   * The same model with the group as an input: far apart in a second term, whose variance is the
   * shared noise, and to which each new row is a stranger.
   */
  @ParameterizedTest
  @EnumSource(names = {"TAP", "NAIVE", "ENSEMBLE", "LAPLACE"})
  void isATermOfTheKernelThatOnlyAGroupShares(Method method) {
    Trainer spelt =
        Trainer.defaults()
            .method(method)
            .kernel("rbf+rbf")
            .ard(true)
            .tune(Criterion.NONE)
            .tolerance(1e-9)
            .noise(0.4)
            .schema(Schema.defaults().label("y").numeric(List.of("g")).group("again"))
            .scale(Scaling.NONE);
    Classifier shared = FIXED.method(method).scale(Scaling.NONE).fit(ROWS);
    List<String> inputs = ROWS.columnNames().subList(0, 2);
    Table twice = with(ROWS, "again", row -> row % 9);
    Hyperparameters values = spelt.fit(twice).hyperparameters();
    List<Hyperparameter> all =
        values.all().stream().map(h -> h.at(valueOf(h, inputs), h.status())).toList();
    Classifier explicit =
        spelt
            .hold(
                new Hyperparameters(
                    values.kernel(), values.observationModel(), all, Optional.empty()))
            .fit(twice);
    Table strangers = with(Tables.of(gaussianRows(10, 2, 2)), "g", row -> 100);

    assertThat(shared.logEvidence()).isCloseTo(explicit.logEvidence(), within(1e-6));
    assertThat(losses(shared.leaveOneOut()))
        .containsExactly(losses(explicit.leaveOneOut()), within(1e-6));
    assertThat(losses(shared.exactLeaveOneOut()))
        .containsExactly(losses(explicit.exactLeaveOneOut()), within(1e-6));
    for (int row = 0; row < 10; row++) {
      assertThat(reopened(shared, directory).predict(strangers).probability(row, "1"))
          .isCloseTo(explicit.predict(strangers).probability(row, "1"), within(1e-6));
    }
  }

  private static double[] losses(Assessment scores) {
    return Vectors.of(scores.rows(), scores::logLoss);
  }

  private static double valueOf(Hyperparameter h, List<String> inputs) {
    boolean isInput = h.column().filter(inputs::contains).isPresent();
    return switch (h.name()) {
      case "length_scale" -> h.term() == 0 ? (isInput ? 2 : 1e9) : (isInput ? 1e9 : 0.01);
      case "variance" -> h.term() == 0 ? 2 : 0.6;
      default -> h.value();
    };
  }

  /** Two normals with the correlation ρ are both positive with the chance ¼ + asin(ρ)/2π. */
  @Test
  void theExactEvidenceOfPairsIsSheppards() {
    Table pairs =
        with(with(Tables.of(gaussianRows(4, 1, 1)), "g", row -> row / 2), "y", row -> row / 2);

    Classifier model = FIXED.variance(1e-9).method(Method.EXACT).fit(pairs);

    assertThat(model.logEvidence())
        .isCloseTo(
            2 * Math.log(0.25 + Math.asin(0.6) / (2 * Math.PI)),
            within(4 * model.logEvidenceError().orElseThrow() + 1e-6));
  }

  @Test
  void noneMayBeAskedOfAModelThatHasNone() {
    Trainer linear = GROUPED.kernel("perceptron");

    assertThat(linear.parameter("shared_noise", 0).fit(ROWS).logEvidence())
        .isEqualTo(linear.fit(ROWS).logEvidence());
  }

  @Test
  void anUpdateStopsWhereIdsThatWereNotKeptBeginToRepeat() {
    Table all = with(visits(30, 4, 1), "patient_id", row -> "P-" + (1000 + 37 * (row / 4) % 101));
    Schema schema = Schema.defaults().label("y").ignore(List.of("g"));
    Table first = where(all, row -> row % 4 == 0);
    Table later = where(all, row -> row % 4 > 0);
    Trainer trainer = Trainer.defaults().kernel("rbf");

    assertThatThrownBy(() -> trainer.schema(schema).fit(first).update(later))
        .hasMessageContainingAll("patient_id", "now repeat");
    assertThat(
            trainer
                .schema(schema.id("patient_id"))
                .fit(first)
                .update(later)
                .hyperparameters()
                .value("shared_noise"))
        .isGreaterThan(0.9);
  }

  /** Each person has one label, and eight nearly equal rows. */
  private static Table visits(int people, int each, long seed) {
    double[][] person = gaussianRows(people, 4, seed);
    double[][] jitter = gaussianRows(people * each, 3, ~seed);
    Table inputs =
        Tables.of(
            Vectors.rows(
                people * each, i -> Vectors.of(3, c -> person[i / each][c] + 0.05 * jitter[i][c])));
    return with(
        with(inputs, "g", i -> i / each),
        "y",
        i -> person[i / each][0] + person[i / each][3] > 0 ? 1 : 0);
  }

  /** Each group counts as about one row, and those of one class are the larger. */
  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE"})
  void loweredWeightsLeaveTheClassesSharesAloneInTheFileToo(Method method) {
    Table all = visits(24, 8, 1);
    Table table = where(all, row -> row % 8 < 2 || all.text(row, "y").equals("1"));
    Classifier model = GROUPED.method(method).parameter("shared_noise", 0.99).fit(table);
    double share =
        (double) where(table, row -> table.text(row, "y").equals("1")).rowCount()
            / table.rowCount();

    assertThat(model.classShares()[1]).isCloseTo(share, within(1e-12));
    assertThat(reopened(model, directory).test(all).logLoss())
        .isCloseTo(model.test(all).logLoss(), within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "rbf"})
  void moreRowsOfEachGroupAreNoWorseThanOne(String kernel) {
    Table strangers = visits(1000, 1, 99);
    double all = 0;
    double one = 0;
    for (int seed = 0; seed < 5; seed++) {
      Table table = visits(24, 8, seed);
      all += GROUPED.kernel(kernel).fit(table).test(strangers).logLoss();
      one +=
          GROUPED.kernel(kernel).fit(where(table, row -> row % 8 == 0)).test(strangers).logLoss();
    }
    assertThat(all).isLessThan(1.03 * one);
  }
}
