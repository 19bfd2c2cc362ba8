package io.cavity.evaluation;

import static io.cavity.Samples.dataset;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.model.Decision;
import io.cavity.model.Trainer;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.tuning.Criterion;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoldingTest {
  private static final Table PIMA = dataset("pima-train");
  private static final Trainer FIXED =
      Trainer.defaults().lengthScale(3).variance(2).tune(Criterion.NONE);

  private static List<String> cells(Table table, String column) {
    return IntStream.range(0, table.rowCount()).mapToObj(row -> table.text(row, column)).toList();
  }

  @Test
  void noGroupIsOnBothSidesAndEveryRowIsTestedOnce() {
    Random random = new Random(1);
    for (int trial = 0; trial < 30; trial++) {
      int groups = 6 + random.nextInt(40);
      Table table =
          with(
              PIMA,
              "g",
              row -> row < groups ? row : (int) (groups * Math.pow(random.nextDouble(), 2)));
      List<Split> folds =
          new Strata(table, Schema.defaults().group("g")).folds(2 + random.nextInt(5), random);

      assertThat(folds)
          .allSatisfy(
              fold -> {
                assertThat(cells(fold.test(), "g"))
                    .isNotEmpty()
                    .doesNotContainAnyElementsOf(cells(fold.train(), "g"));
                assertThat(fold.train().rowCount() + fold.test().rowCount()).isEqualTo(200);
              });
      assertThat(folds.stream().mapToInt(fold -> fold.test().rowCount()).sum()).isEqualTo(200);
    }
  }

  @Test
  void groupsOfOneClassAreSpreadEvenly() {
    Table table = with(with(PIMA, "g", row -> row / 5), "type", row -> row < 50 ? "Yes" : "No");

    assertThat(new Strata(table, Schema.defaults().group("g")).folds(10, new Random(0)))
        .allSatisfy(
            fold ->
                assertThat(cells(fold.test(), "type"))
                    .hasSize(20)
                    .filteredOn("Yes"::equals)
                    .hasSize(5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"dd/MM/yyyy", "yyyy-MM-dd", "yyyyMMdd"})
  void eachFoldIsTestedOnLaterRowsThanAllThatItLearnt(String pattern) {
    DateTimeFormatter format = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
    Table table =
        with(PIMA, "t", row -> LocalDate.of(2023, 12, 1).plusDays(row * 37 % 45).format(format));
    Function<Table, List<LocalDate>> days =
        rows -> cells(rows, "t").stream().map(text -> LocalDate.parse(text, format)).toList();
    List<Split> folds = new Strata(table, Schema.defaults().time("t")).folds(4, new Random(0));

    assertThat(folds)
        .allSatisfy(
            fold ->
                assertThat(Collections.min(days.apply(fold.test())))
                    .isAfter(Collections.max(days.apply(fold.train()))));
    assertThat(folds).allSatisfy(fold -> assertThat(fold.test().rowCount()).isBetween(35, 45));
    assertThat(folds.get(3).train().rowCount() + folds.get(3).test().rowCount()).isEqualTo(200);
  }

  @Test
  void withBothATestedGroupIsNotLearntEarlier() {
    Table table = with(with(PIMA, "t", row -> row), "g", row -> row / 30);

    assertThat(new Strata(table, Schema.defaults().time("t").group("g")).folds(3, new Random(0)))
        .allSatisfy(
            fold ->
                assertThat(cells(fold.test(), "g"))
                    .doesNotContainAnyElementsOf(cells(fold.train(), "g")));
  }

  @Test
  void aClassThatComesLateIsAnErrorUntilItIsLearnt() {
    Table table =
        with(
            with(PIMA, "t", row -> row),
            "type",
            row -> row > 120 && row % 4 == 0 ? "Late" : PIMA.text(row, "type"));
    Evaluation result =
        new CrossValidation(3, 1)
            .run(
                FIXED
                    .schema(Schema.defaults().time("t"))
                    .decision(Decision.likeliest().costs("Late=2")),
                table);

    assertThat(result.warnings()).anyMatch(text -> text.contains("not learnt (\"Late\")"));
    assertThat(result.pooled().rows()).hasSize(150).hasSameSizeAs(result.names());
    assertThat(Metric.values())
        .allMatch(metric -> Double.isFinite(result.value(metric).orElseThrow()));
    assertThat(result.model().encoding().features()).hasSize(7);
  }

  @Test
  void whatCannotBeDealtIsRefused() {
    Table table = with(PIMA, "g", row -> row % 4);
    Trainer byGroup = FIXED.schema(Schema.defaults().group("g"));
    Trainer byTime = FIXED.schema(Schema.defaults().time("g"));

    assertThat(CrossValidation.usualFolds(byGroup, table)).isEqualTo(4);
    assertThat(CrossValidation.usualFolds(byTime, table)).isEqualTo(3);
    assertThatThrownBy(() -> new CrossValidation(5, 1).run(byGroup, table))
        .hasMessageContaining("4 groups");
    assertThatThrownBy(() -> new CrossValidation(2, 2).run(byTime, table))
        .hasMessageContaining("--repeats");
    assertThatThrownBy(
            () ->
                new CrossValidation(2, 1).run(byTime, with(table, "g", row -> row == 1 ? "" : row)))
        .hasMessageContainingAll("line 3", "time is missing");
  }
}
