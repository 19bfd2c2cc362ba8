package io.cavity.model;

import static io.cavity.Samples.dataset;
import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.slice;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.evaluation.Baseline;
import io.cavity.evaluation.CrossValidation;
import io.cavity.evaluation.Forecaster;
import io.cavity.evaluation.LearningCurve;
import io.cavity.evaluation.Metric;
import io.cavity.evaluation.Split;
import io.cavity.evaluation.Strata;
import io.cavity.evaluation.Strategy;
import io.cavity.fit.KeptRows;
import io.cavity.fit.TrainingSet;
import io.cavity.inference.Method;
import io.cavity.numerics.Vectors;
import io.cavity.query.Rule;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.table.encoding.Feature;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies and repeated ids are held out as if a column had named them as groups. */
class CopiesTest {
  /** It knows every row by heart. */
  private static final Trainer SHARP =
      Trainer.defaults().lengthScale(0.3).variance(9).tune(Criterion.NONE).tolerance(1e-9);

  private static final Schema PLAIN = Schema.defaults();

  /** The labels have nothing to do with the inputs. */
  private static final Table NOISE =
      with(Tables.of(gaussianRows(60, 4, 1)), "y", row -> row % 3 == 0);

  private static final Table TWICE = NOISE.rows(IntStream.range(0, 120).map(i -> i % 60).toArray());

  @TempDir Path directory;

  private static double[] heldOut(Classifier model) {
    return model.leaveOneOut().predictions().fields().get(0).means();
  }

  private static void assertGroups(Classifier model, Table table, IntFunction<Object> group) {
    Classifier named = SHARP.schema(PLAIN.label("y").group("g")).fit(with(table, "g", group));
    assertThat(heldOut(model)).containsExactly(heldOut(named), within(1e-7));
  }

  private static void assertUnits(Table table, Schema schema, IntUnaryOperator unit) {
    assertThat(SHARP.schema(schema).encode(table).examples().groupNumbers())
        .containsExactly(IntStream.range(0, table.rowCount()).map(unit).toArray());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 5, 60})
  void copiesAreGroupsAtAnyShareAndWhateverTheirLabels(int copies) {
    Table table = with(slice(TWICE, 0, 60 + copies), "y", row -> row % 3 == 0 && row != 60);
    Classifier model = SHARP.fit(table);

    assertUnits(table, PLAIN, row -> row % 60);
    assertThat(heldOut(model)).containsExactly(heldOut(reopened(model, directory)));
    assertThat(model.notices().stream().filter(notice -> notice.code() == Code.REPEATED_ROWS))
        .hasSize(copies / 60);
    assertThat(SHARP.schema(PLAIN.group("none")).encode(table).examples().groups()).isEmpty();
  }

  @Test
  void oneMeasurementAmongCategoriesShowsCopies() {
    Table mixed =
        with(
            with(Tables.of(gaussianRows(60, 1, 1)), "kind", row -> "k" + row % 4),
            "y",
            row -> row % 3 == 0);

    assertUnits(
        mixed.rows(IntStream.range(0, 63).map(i -> i % 60).toArray()), PLAIN, row -> row % 60);
  }

  @Test
  void noFigureFindsASignalInCopiedNoise() {
    assertThat(SHARP.schema(PLAIN.group("none")).fit(TWICE).leaveOneOut().errors()).isZero();

    assertThat(SHARP.fit(TWICE).leaveOneOut().errorRate()).isGreaterThan(0.3);
    assertThat(SHARP.method(Method.SPARSE).basis(60).fit(TWICE).leaveOneOut().errorRate())
        .isGreaterThan(0.3);
    assertThat(Trainer.defaults().fit(TWICE).leaveOneOut().logLoss()).isGreaterThan(0.58);
    assertThat(new CrossValidation(5, 1).run(SHARP, TWICE).value(Metric.ERROR_RATE).orElseThrow())
        .isGreaterThan(0.3);
    assertThat(Forecaster.defaults().run(SHARP, TWICE).points().get(0).logLoss())
        .isGreaterThan(0.58);
    LearningCurve curve =
        new LearningCurve(
            List.of(70), 3, List.of(Strategy.RANDOM), Rule.UNCERTAINTY, OptionalInt.empty());
    assertThat(curve.run(SHARP, TWICE).points().get(0).logLoss().mean()).isGreaterThan(0.58);
  }

  @Test
  void foldsOfCopiesAreStratified() {
    for (Split split : new Strata(TWICE, PLAIN).folds(10, new Random(0))) {
      assertThat(cells(split.test(), "y")).hasSize(12).filteredOn("true"::equals).hasSize(4);
      assertThat(cells(split.test(), "x1")).doesNotContainAnyElementsOf(cells(split.train(), "x1"));
    }
  }

  private static List<String> cells(Table table, String column) {
    return IntStream.range(0, table.rowCount()).mapToObj(row -> table.text(row, column)).toList();
  }

  @ParameterizedTest
  @CsvSource({"1, 200, 300", "2, 6, 100", "3, 10, 200", "8, 2, 150", "12, 2, 3000", "4, 20, 3000"})
  void fewDiscreteColumnsRepeatByNatureUnlessTheTableIsStacked(int columns, int levels, int rows) {
    Random random = new Random(rows);
    double[][] x = Vectors.rows(rows, i -> Vectors.of(columns, c -> random.nextInt(levels)));
    Table table = with(Tables.of(x), "y", row -> random.nextBoolean());

    assertThat(SHARP.encode(table).examples().groups()).isEmpty();
    List<String> groups =
        SHARP
            .encode(table.rows(IntStream.range(0, 2 * rows).map(i -> i % rows).toArray()))
            .examples()
            .groups();
    assertThat(groups.subList(0, rows)).isEqualTo(groups.subList(rows, 2 * rows));
  }

  @ParameterizedTest
  @ValueSource(strings = {"wisconsin", "iris", "soybean", "loans"})
  void soundTablesAreLeftAsTheyAre(String name) {
    assertThat(SHARP.encode(dataset(name)).examples().groups()).isEmpty();
  }

  @Test
  void copiesJoinGroupsButNeverAllOfThem() {
    Schema grouped = PLAIN.group("g");
    Table pairs = with(slice(TWICE, 0, 61), "g", row -> row / 2);
    assertUnits(pairs, grouped, row -> row % 60 / 2);

    Table halves = with(TWICE, "g", row -> row / 60);
    assertUnits(halves, grouped, row -> row / 60);
    assertThat(SHARP.schema(grouped).fit(halves).warnings())
        .anyMatch(text -> text.contains("into one"));
  }

  @Test
  void aCopyThatArrivesLaterJoinsItsOriginal() {
    Classifier first = reopened(SHARP.fit(NOISE), directory);
    Classifier both = first.update(slice(NOISE, 0, 20));

    Table all = slice(TWICE, 0, 80);
    assertThat(heldOut(both))
        .containsExactly(heldOut(SHARP.fit(all, first.encoding())), within(1e-7));
    assertThat(((KeptRows) both.model().kept()).examples().groupNumbers())
        .containsExactly(IntStream.range(0, 80).map(row -> row % 60).toArray());
    assertThat(both.leaveOneOut().errorRate()).isGreaterThan(0.25);
  }

  @Test
  void groupsThatACopyHasJoinedAreEachKnownAgain() {
    Table table =
        with(
            NOISE.rows(IntStream.range(0, 60).map(i -> i == 2 ? 0 : i).toArray()),
            "g",
            row -> row / 2 % 20);
    Trainer trainer = SHARP.schema(PLAIN.group("g"));
    Classifier first = trainer.fit(slice(table, 0, 40));

    assertThat(heldOut(reopened(first, directory).update(slice(table, 40, 60))))
        .containsExactly(heldOut(trainer.fit(table, first.encoding())), within(1e-7));
  }

  /** Four nearly equal rows for each row of the noise, with its label. */
  private static Table visits() {
    double[][] people = gaussianRows(30, 3, 1);
    double[][] jitter = gaussianRows(120, 3, 2);
    Table inputs = Tables.of(Vectors.rows(120, i -> Vectors.plus(people[i / 4], 0.05, jitter[i])));
    return with(inputs, "y", row -> row / 4 % 2);
  }

  @ParameterizedTest
  @CsvSource({"patient_id, found", "PatientID, ignored", "subject, found", "who, declared"})
  void aRepeatedIdIsTheGroup(String name, String how) {
    Table table = with(visits(), name, row -> row == 7 ? "" : 1000 + 37 * (row / 4));
    Schema schema = PLAIN.label("y");
    Trainer trainer =
        SHARP.schema(
            how.equals("found")
                ? schema
                : how.equals("ignored") ? schema.ignore(List.of(name)) : schema.id(name));
    Classifier model = trainer.fit(table);

    assertGroups(reopened(model, directory), visits(), row -> row == 7 ? -1 : row / 4);
    assertThat(model.warnings()).anyMatch(text -> text.contains("together, in 31 groups"));
    assertThat(new CrossValidation(5, 1).run(trainer, table).value(Metric.ERROR_RATE).orElseThrow())
        .isGreaterThan(0.3);
    Classifier first = trainer.fit(slice(table, 0, 102));
    assertThat(heldOut(reopened(first, directory).update(slice(table, 102, 120))))
        .containsExactly(heldOut(trainer.fit(table, first.encoding())), within(1e-7));
    assertThat(first.update(slice(visits(), 102, 120)).leaveOneOut().rows()).isEqualTo(120);
  }

  @Test
  void idsThatComeAtEveryTimeAreAskedAbout() {
    Table panel = with(with(visits(), "who", row -> row / 4), "day", row -> row % 4);
    Schema schema = PLAIN.label("y").id("who").time("day");

    assertThatThrownBy(() -> new Strata(panel, schema).folds(3, new Random(0)))
        .hasMessageContaining("--group none");
    assertThat(new Strata(panel, schema.group("none")).folds(3, new Random(0)))
        .extracting(split -> split.train().rowCount())
        .containsExactly(30, 60, 90);
  }

  @Test
  void aBaselineIsNotTunedToKnowCopies() {
    Split split =
        new Split(TWICE, with(Tables.of(gaussianRows(150, 4, 2)), "y", row -> row % 3 == 0));

    assertThat(Metric.LOG_LOSS.of(Baseline.SVM.test(split, PLAIN, 0)).orElseThrow())
        .isLessThan(0.75)
        .isLessThan(
            Metric.LOG_LOSS.of(Baseline.SVM.test(split, PLAIN.group("none"), 0)).orElseThrow());
  }

  @Test
  void oneRepeatOfAnIdIsEnough() {
    Table table = with(NOISE, "id", row -> row == 2 ? 1 : row);
    assertUnits(table, PLAIN.label("y"), row -> row < 2 ? row : row - 1);
    assertUnits(table, PLAIN.label("y").id("id"), row -> row < 2 ? row : row - 1);
  }

  @Test
  void twoIdsThatQualifyAreAskedAbout() {
    Table table =
        with(with(visits(), "patient_id", row -> "p" + row / 4), "visit_id", row -> "v" + row / 2);

    assertThatThrownBy(() -> SHARP.fit(table, "y"))
        .hasMessageContainingAll("patient_id", "visit_id", "--group");
    assertUnits(table, PLAIN.label("y").group("patient_id"), row -> row / 4);
  }

  @ParameterizedTest
  @CsvSource({"store_id, stays an input", "name, begin alike"})
  void otherKeysAndPrefixesGetANotice(String name, String words) {
    IntFunction<Object> cell =
        row -> name.equals("name") ? "S" + row / 4 + "_" + row % 4 : "s" + row % 11;
    TrainingSet data = SHARP.schema(PLAIN.label("y")).encode(with(visits(), name, cell));

    assertThat(data.examples().groups()).isEmpty();
    assertThat(
            data.encoding().features().stream().map(Feature::column).anyMatch("store_id"::equals))
        .isEqualTo(name.equals("store_id"));
    assertThat(data.notices())
        .filteredOn(notice -> notice.code() == Code.REPEATED_IDS)
        .singleElement()
        .extracting(Notice::text)
        .asString()
        .contains(words, "--group");
  }
}
