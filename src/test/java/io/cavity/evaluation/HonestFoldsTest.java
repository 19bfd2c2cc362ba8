package io.cavity.evaluation;

import static io.cavity.Samples.PLAIN;
import static io.cavity.Samples.generated;
import static io.cavity.Samples.shuffled;
import static io.cavity.Samples.slice;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.inference.Method;
import io.cavity.model.Trainer;
import io.cavity.numerics.Vectors;
import io.cavity.option.Options;
import io.cavity.pages.Shown;
import io.cavity.table.Scaling;
import io.cavity.table.Table;
import io.cavity.targets.HeldOut;
import java.time.LocalDate;
import org.junit.jupiter.api.Test;

/** Classes that a fold has not learnt, and tables with a date. */
class HonestFoldsTest {
  private static final Trainer RBF = PLAIN.scale(Scaling.STANDARD).tolerance(1e-6);
  private static final Table ROWS = generated(40, 2, 1);

  @Test
  void aLoneClassIsAnErrorAtTheChanceOfOneMoreRow() {
    Table table = with(ROWS, "y", row -> row == 7 ? "lone" : ROWS.text(row, "y"));
    Evaluation result = new CrossValidation(4, 1).run(RBF, table);
    Scored all = result.pooled();
    int lone = all.classes().indexOf("lone");
    assertThat(all.rows())
        .hasSize(40)
        .allSatisfy(
            row -> assertThat(Vectors.sum(3, row::probability)).isCloseTo(1, within(1e-12)));
    assertThat(all.rows())
        .filteredOn(row -> row.truth() == lone)
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.isWrong()).isTrue();
              assertThat(row.probability(lone)).isCloseTo(1.0 / 31, within(1e-12));
            });
    assertThat(result.warnings()).anyMatch(text -> text.contains("log loss of up to 3.43"));
    Comparison compared =
        Comparer.of(RBF).methods(Method.TAP).kernels("rbf").crossValidate(table, 4);
    assertThat(compared.entries().get(0).heldOut().orElseThrow().summary())
        .isEqualTo(all.summary());
  }

  @Test
  void aFoldThatLearnsOneClassPredictsIt() {
    Evaluation result =
        new CrossValidation(4, 1).run(RBF, with(ROWS, "y", row -> row == 7 ? "b" : "a"));
    HeldOut last = result.repeats().get(0).get(3);
    assertThat(((Scored) last).errors()).isEqualTo(1);
    assertThat(last.summary().logLoss())
        .isCloseTo((Math.log(31) + 9 * Math.log(31.0 / 30)) / 10, within(1e-12));
  }

  @Test
  void aDateAmongTheInputsGivesTheFigureOfFitsToEarlierRows() {
    LocalDate start = LocalDate.of(2024, 1, 1);
    Table dated =
        with(
            with(ROWS, "born", row -> start.minusDays(9000 + row * 37 % 41)),
            "day",
            row -> start.plusDays(row));
    Trainer trainer = RBF.with(Options.LABEL, "y");
    Evaluation result = new CrossValidation(3, 1).run(trainer, shuffled(dated, 1));
    double byHand =
        Vectors.sum(
                3,
                f ->
                    trainer
                        .fit(slice(dated, 0, 10 + 10 * f))
                        .test(slice(dated, 10 + 10 * f, 20 + 10 * f))
                        .logLoss())
            / 3;
    assertThat(result.forward().orElseThrow().column()).isEqualTo("day");
    assertThat(result.forward().orElseThrow().folds().value(Metric.LOG_LOSS).orElseThrow())
        .isCloseTo(byHand, within(1e-5));
    assertThat(Shown.of(result).json())
        .contains("\"forward_standard_error\":", "\"forward\":{\"column\":\"day\"");
    assertThat(Shown.of(result).page().text()).contains("forward");

    Table gaps = with(dated, "day", row -> row % 10 == 0 ? "" : start.plusDays(row));
    assertThat(new CrossValidation(3, 1).run(trainer, gaps).forward().orElseThrow().folds().names())
        .hasSize(27);
    assertThat(new CrossValidation(3, 1).run(trainer.with(Options.TIME, "day"), dated).forward())
        .isEmpty();
    assertThat(new CrossValidation(3, 1).run(trainer, ROWS).forward()).isEmpty();
  }
}
