package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.Samples;
import io.cavity.evaluation.CrossValidation;
import io.cavity.evaluation.Metric;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The look over a table speaks where it should, and is quiet on sound data. */
class MisleadingTablesTest {
  private static final Trainer RBF = Trainer.defaults().kernel("rbf");
  private static final Table PIMA = Samples.dataset("pima-train");

  private static List<Notice> look(Table table) {
    List<Notice> notices = new ArrayList<>();
    Encoding encoding = Encoding.fit(table, Schema.defaults().label("type"), notices::add);
    notices.removeIf(notice -> notice.code() != Code.WILD_CELL);
    notices.addAll(encoding.inspect(table).look());
    return notices;
  }

  private static Table with(Table table, String column, IntFunction<Object> cell) {
    return table.withColumn(
        column, IntStream.range(0, table.rowCount()).mapToObj(cell).map(Object::toString).toList());
  }

  /** Skewed, whole, sparse and signed columns, and a noisy label. */
  private static Table sound(Random random) {
    int rows = 40 + random.nextInt(6000);
    double[][] x = Samples.gaussianRows(rows, 4, random.nextLong());
    for (double[] row : x) {
      row[1] = Math.exp(row[1]);
      row[2] = Math.rint(50 + 12 * row[2]);
      row[3] = Math.max(0, row[3] - 0.5);
    }
    return with(
        Tables.of(List.of("a", "b", "c", "d"), x),
        "type",
        i -> x[i][0] + random.nextGaussian() > 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
  void eachPlantedFaultIsFoundAtItsPlaceAndNothingElse(int seed) {
    Random random = new Random(seed);
    Table table = sound(random);
    assertThat(look(table)).isEmpty();

    int row = random.nextInt(table.rowCount());
    String wild = List.of("99999", "-9999", "999", "1.5e7").get(seed % 4);
    assertThat(look(with(table, "c", i -> i == row ? wild : table.text(i, "c"))))
        .extracting(Notice::code, Notice::place)
        .containsExactly(tuple(Code.WILD_CELL, table.placeOf(row).column("c")));
    Map<Code, Table> faults =
        Map.of(
            Code.ROW_COUNT, Samples.shuffled(with(table, "S.No", i -> i + seed), seed),
            Code.NEARLY_CONSTANT, with(table, "sum", i -> i % 3 == 0 ? 0.99999994 : 1),
            Code.POSSIBLE_LEAK,
                with(
                    table,
                    "paid",
                    i ->
                        table.text(i, "type").equals("true")
                            ? (seed % 2 == 0 ? "" : 2.5)
                            : random.nextDouble()));
    faults.forEach(
        (code, faulty) -> assertThat(look(faulty)).extracting(Notice::code).containsExactly(code));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"pima-train", "pima-768", "iris", "wisconsin", "ionosphere", "sonar-train"})
  void theProjectsTablesRaiseNoAlarm(String name) {
    Table table = Samples.dataset(name);
    assertThat(Encoding.fit(table, Schema.defaults(), ignored -> {}).inspect(table).look())
        .isEmpty();
  }

  @Test
  void copiesAreLeftOutTogetherOrDropped() {
    Table thrice = PIMA.rows(IntStream.range(0, 300).map(i -> i / 3).toArray());
    Trainer fixed = RBF.tune(Criterion.NONE).lengthScale(1.5).variance(9);
    Classifier model = fixed.fit(thrice);
    int errors = 0;
    for (int row = 0; row < 100; row++) {
      int left = row;
      Table others = thrice.rows(IntStream.range(0, 300).filter(i -> i / 3 != left).toArray());
      errors += fixed.fit(others, model.encoding()).test(PIMA.rows(new int[] {row})).errors();
    }
    assertThat(100 * model.leaveOneOut().errorRate()).isCloseTo(errors, within(1.0));
    assertThat(
            100
                * fixed
                    .schema(Schema.defaults().group("none"))
                    .fit(thrice)
                    .leaveOneOut()
                    .errorRate())
        .isLessThan(errors - 20);

    Table plain = Samples.slice(PIMA, 0, 100);
    Trainer dropping = RBF.schema(Schema.defaults().dropRepeats(true));
    Classifier once = dropping.fit(thrice);
    Samples.assertSameProbabilities(once, RBF.fit(plain), PIMA, 0);
    assertThat(once.leaveOneOut().suspects().get(0).row().number())
        .isEqualTo(3 * RBF.fit(plain).leaveOneOut().suspects().get(0).row().number() - 2);
    CrossValidation folds = new CrossValidation(3, 1);
    assertThat(folds.run(dropping, thrice).value(Metric.LOG_LOSS))
        .isEqualTo(folds.run(RBF, plain).value(Metric.LOG_LOSS));
  }

  @Test
  void warningsComeBeforeTuning() {
    List<String> heard = new ArrayList<>();
    Progress listener =
        new Progress() {
          @Override
          public void update(String task, double fraction) {
            heard.add(task);
          }

          @Override
          public void warn(List<Notice> notices) {
            notices.forEach(notice -> heard.add(notice.code().toString()));
          }
        };
    RBF.progress(listener).fit(with(PIMA, "X", i -> i * 7 % 200), "type");
    assertThat(heard).startsWith("row_count", "Tuning");
  }

  @Test
  void inputsThatSayNothingAreSaidTo() {
    Classifier model =
        RBF.fit(
            Samples.gaussianRows(60, 2000, 1), IntStream.range(0, 60).map(i -> i % 2).toArray());
    assertThat(model.warnings())
        .singleElement()
        .asString()
        .contains("say nothing", "above chance", "50.0 %");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rbf", "auto"})
  void anUnseenValueOfARareCategoryIsNotKnownWell(String kernel) {
    Table table =
        with(Tables.of(List.of("x"), Samples.gaussianRows(150, 1, 2)), "code", i -> "k" + i % 140);
    Trainer trainer =
        Trainer.defaults().kernel(kernel).schema(Schema.defaults().categorical(List.of("code")));
    Classifier model =
        (kernel.equals("rbf") ? trainer.lengthScale(0.7).variance(9) : trainer)
            .fit(with(table, "y", i -> i % 4 == 0));
    Predictions both =
        model.predict(
            with(Tables.of(List.of("x"), new double[2][1]), "code", i -> i == 0 ? "k20" : "new"));
    assertThat(both.probability(1, "true")).isBetween(0.1, 0.5);
    assertThat(both.fieldVariance(1)).isGreaterThanOrEqualTo(both.fieldVariance(0));
  }

  @Test
  void aLearnerWithNoRowsHasNoSensitivity() {
    assertThat(Trainer.defaults().learner(List.of("a", "b"), 2).snapshot().sensitivity())
        .extracting(Relevance::share)
        .containsExactly(0.0, 0.0);
  }
}
