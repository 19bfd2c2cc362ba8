package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Progress;
import io.cavity.Samples;
import io.cavity.fit.Model;
import io.cavity.fit.Updating;
import io.cavity.inference.Method;
import io.cavity.model.number.Estimates;
import io.cavity.option.Options;
import io.cavity.table.ReadOptions;
import io.cavity.table.Table;
import io.cavity.table.TableReader;
import io.cavity.table.Tables;
import io.cavity.table.encoding.LabelKind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Numbers through a basis: sparse, online, and in updates. */
class ManyNumbersTest {
  private static final Trainer RBF =
      Trainer.defaults().with(Options.KERNEL_NAME, "rbf").with(Options.TARGET, LabelKind.NUMBER);
  private static final Trainer ONLINE = RBF.method(Method.ONLINE).firstRows(80).basis(15);

  @TempDir Path directory;

  /** A label from a row's number, its one input and a standard normal. */
  private interface Rule {
    double of(int row, double x, double noise);
  }

  private static Table table(int count, long seed, Rule rule) {
    double[][] rows = Samples.gaussianRows(count, 1, seed);
    Random random = new Random(~seed);
    return Samples.with(Tables.of(rows), "y", i -> rule.of(i, rows[i][0], random.nextGaussian()));
  }

  private static double even(int row, double x, double noise) {
    return Math.sin(2 * x) + 0.3 * noise;
  }

  private static double uneven(int row, double x, double noise) {
    return Math.sin(2 * x) + 0.2 * Math.exp(0.7 * x) * noise;
  }

  private static double floored(int row, double x, double noise) {
    return Math.max(0, even(row, x, noise));
  }

  private static Regressor updated(Regressor model, Table rows) {
    Model next = Updating.update(model.model(), rows, Updating.Retuning.NEVER, Progress.NONE);
    return Regressor.of(next).orElseThrow();
  }

  private static Stream<Code> codes(Regressor model) {
    return model.notices().stream().map(Notice::code);
  }

  private Regressor reopened(Regressor model) {
    model.save(directory.resolve("m.cavity"));
    return Regressor.load(directory.resolve("m.cavity"));
  }

  private static void assertSame(Regressor found, Regressor wanted, double error) {
    Table rows = table(20, 99, ManyNumbersTest::even);
    Estimates a = found.predict(rows);
    Estimates b = wanted.predict(rows);
    for (int i = 0; i < rows.rowCount(); i++) {
      assertThat(a.predicted(i)).isCloseTo(b.predicted(i), within(error));
      assertThat(a.high(i, 0.9)).isCloseTo(b.high(i, 0.9), within(error));
    }
  }

  @Test
  void aFullBasisGivesTheDenseFit() {
    Table rows = table(70, 1, ManyNumbersTest::floored);
    Trainer held = RBF.hold(RBF.regressor(rows).model().hyperparameters()).tolerance(1e-7);
    Regressor dense = held.regressor(rows);
    Regressor sparse = held.method(Method.SPARSE).basis(70).regressor(rows);
    assertSame(sparse, dense, 1e-4);
    assertThat(sparse.model().logEvidence()).isCloseTo(dense.model().logEvidence(), within(1e-4));
  }

  @Test
  void intervalsHoldWhereTheBasisMissesAJump() {
    Rule jump = (row, x, noise) -> x + (x > 0.3 ? 2 : 0) + 1e-3 * noise;
    Trainer held =
        RBF.hold(RBF.regressor(table(80, 1, jump)).model().hyperparameters().withoutParts());
    Regressor sparse = held.basis(20).regressor(table(6000, 2, jump));
    assertThat(sparse.test(table(6000, 3, jump)).coverage()).isBetween(0.87, 0.93);
  }

  @Test
  void aSparseModelGoesOnWithoutItsNoiseFieldAndItsIntervalsStillHold() {
    Rule rule = ManyNumbersTest::uneven;
    Trainer held =
        RBF.hold(RBF.regressor(table(80, 1, rule)).model().hyperparameters().withoutParts());
    Regressor sparse = reopened(held.basis(15).regressor(table(4000, 2, rule)));
    Regressor next = updated(sparse, table(3, 4, rule));
    Table test = table(5000, 3, rule);
    assertThat(sparse.model().noiseField()).isPresent();
    assertThat(sparse.test(test).coverage()).isBetween(0.87, 0.93);
    assertThat(next.model().noiseField()).isEmpty();
    assertThat(next.warnings()).anyMatch(text -> text.contains("noise field"));
    assertThat(next.test(test).coverage()).isBetween(0.87, 0.93);
  }

  @Test
  void aStreamLearnsTheWidthOfItsIntervalsAndResumesExactly() {
    Rule louder = (row, x, noise) -> even(row, x, row < 80 ? noise / 3 : noise);
    Table rows = table(3000, 1, louder);
    Regressor whole = ONLINE.regressor(rows);
    Regressor resumed =
        updated(
            reopened(ONLINE.regressor(Samples.slice(rows, 0, 700))),
            Samples.slice(rows, 700, 3000));
    assertThat(whole.test(table(4000, 2, ManyNumbersTest::even)).coverage()).isBetween(0.88, 0.92);
    assertSame(resumed, whole, 0);
  }

  @Test
  void aRareLabelPastTheFloorIsReportedAndFrequentOnesStopAnUpdate() {
    Regressor model = ONLINE.regressor(table(400, 1, ManyNumbersTest::floored));
    Regressor once = updated(model, table(1, 2, (row, x, noise) -> -1.2345e9));
    assertThat(codes(once)).contains(Code.OUTGROWN_LABELS);
    assertSame(once, model, 0.1);
    for (Rule other : List.<Rule>of(ManyNumbersTest::even, (row, x, noise) -> 100 + noise)) {
      assertThatThrownBy(() -> updated(model, table(200, 2, other)))
          .isInstanceOfSatisfying(
              InputException.class,
              e -> assertThat(e.notice().code()).isEqualTo(Code.OUTGROWN_LABELS));
    }
  }

  @Test
  void aFileWhoseFirstLabelsAreConstantIsShuffled() throws IOException {
    Table rows = table(1500, 1, (row, x, noise) -> row < 90 ? 0.5 : even(row, x, noise));
    List<String> lines = new ArrayList<>(List.of(String.join(",", rows.columnNames())));
    for (int i = 0; i < rows.rowCount(); i++) {
      lines.add(rows.text(i, rows.columnNames().get(0)) + "," + rows.text(i, "y"));
    }
    try (TableReader reader =
        Tables.open(Files.write(directory.resolve("in.csv"), lines), ReadOptions.defaults())) {
      Regressor model = Regressor.of(ONLINE.model(reader)).orElseThrow();
      assertThat(codes(model)).contains(Code.SORTED_ROWS);
      assertThat(model.test(table(500, 2, ManyNumbersTest::even)).rmse()).isLessThan(0.36);
    }
    assertThatThrownBy(() -> ONLINE.inOrder(true).regressor(rows))
        .hasMessageContaining("row 91")
        .hasMessageContaining("constant");
  }

  @Test
  void aHeldUpdateIsAFreshFitAndDropsAFloorThatLabelsHavePassed() {
    Table rows = table(90, 1, ManyNumbersTest::floored);
    Regressor first = RBF.regressor(Samples.slice(rows, 0, 70));
    Model fresh = RBF.hold(first.model().hyperparameters()).model(rows, first.model().encoding());
    assertSame(
        updated(first, Samples.slice(rows, 70, 90)), Regressor.of(fresh).orElseThrow(), 1e-3);

    Table below = table(100, 2, (row, x, noise) -> -2 + 0.1 * noise);
    Regressor passed = updated(first, below);
    assertThat(codes(passed)).contains(Code.OUTGROWN_LABELS);
    assertThat(passed.predict(below).predicted(0)).isNegative();
  }
}
