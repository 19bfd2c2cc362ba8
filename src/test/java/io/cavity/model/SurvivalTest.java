package io.cavity.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.inference.Method;
import io.cavity.model.time.Lifetimes;
import io.cavity.model.time.TimeScores;
import io.cavity.option.Options;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.TableBuilder;
import io.cavity.table.Tables;
import io.cavity.table.encoding.Times;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SurvivalTest {
  private static final Trainer PLAIN = Trainer.defaults().kernel("rbf").threads(1);
  private static final Table POINTS = Tables.of(List.of("x"), new double[][] {{-1}, {0}, {1}});

  /** ln t is x plus noise of deviation ½. Each row is watched until a random time up to the end. */
  private static Table table(int rows, double end, DoubleUnaryOperator written, long seed) {
    Random random = new Random(seed);
    double[][] cells = new double[rows][];
    for (int i = 0; i < rows; i++) {
      double x = 3 * random.nextDouble() - 1.5;
      double time = Math.exp(x + 0.5 * random.nextGaussian());
      double last = end * random.nextDouble();
      cells[i] =
          new double[] {x, time <= last ? 1 : 0, written.applyAsDouble(Math.min(time, last))};
    }
    return Tables.of(List.of("x", "event", "t"), cells);
  }

  private static Survival fit(Trainer trainer, Table table) {
    return trainer.survival(table, "t", "event");
  }

  @Test
  void censoredRowsDoNotPullThePredictionsDown() {
    Survival model = fit(PLAIN, table(250, 4, t -> t, 1));
    Lifetimes said = model.predict(POINTS);
    for (int row = 0; row < 3; row++) {
      double median = Math.exp(row - 1.0);
      assertThat(said.predicted(row)).isCloseTo(median, withinPercentage(15));
      assertThat(said.survival(row, median * Math.exp(-0.5))).isCloseTo(0.841, within(0.08));
    }
    TimeScores own = model.selfAssessment();
    TimeScores test = model.test(table(2000, 4, t -> t, 2));
    assertThat(own.brier()).isCloseTo(test.brier(), within(0.02));
    assertThat(test.brier()).isLessThan(0.6 * test.baseline().brier());
    assertThat(test.logLoss()).isLessThan(test.baseline().logLoss() - 0.3);
  }

  /** Times that are exact, tied, often 0, nearly all censored, or all the same. */
  @ParameterizedTest
  @CsvSource({"4, 0, 0", "4, 0.5, 0.5", "4, 0.5, 0", "0.5, 0, 0", "4, 100, 100"})
  void everyCurveFallsFromOneAndFollowsTheUnits(double end, double step, double added) {
    DoubleUnaryOperator written = t -> step == 0 ? t : Math.floor(t / step) * step + added;
    Survival model = fit(PLAIN, table(40, end, written, 3));
    Table far = Tables.of(List.of("x"), new double[][] {{-1e6}, {-1}, {1}, {1e6}});
    Lifetimes said = model.predict(far);
    Lifetimes inSeconds =
        fit(PLAIN, table(40, end, written.andThen(t -> 86400 * t), 3)).predict(far);
    for (int row = 0; row < said.size(); row++) {
      double median = said.predicted(row);
      assertThat(median).isBetween(0.0, 100 * Math.max(end, added));
      assertThat(inSeconds.predicted(row)).isCloseTo(86400 * median, withinPercentage(0.1));
      assertThat(said.survival(row, 0)).isEqualTo(1);
      assertThat(said.quantile(row, 1e-6)).isNotNegative();
      for (double level : new double[] {0.01, 0.5, 0.99}) {
        assertThat(said.survival(row, said.quantile(row, level)))
            .isCloseTo(1 - level, within(1e-6));
      }
    }
    assertThat(model.selfAssessment().logLoss()).isFinite();
    assertThat(model.selfAssessment().baseline().logLoss()).isFinite();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "1"})
  void aWildTimeHasOnlyOutlastedTheOthers(String event) {
    Table plain = table(60, 4, t -> t, 7);
    double last =
        IntStream.range(1, 60)
            .mapToDouble(row -> Double.parseDouble(plain.text(row, "t")))
            .max()
            .orElseThrow();
    Survival wild = fit(PLAIN, startingWith(startingWith(plain, "t", "1e9"), "event", event));
    Survival tame = fit(PLAIN, startingWith(startingWith(plain, "t", "" + last), "event", "0"));
    assertThat(wild.logEvidence()).isCloseTo(tame.logEvidence(), within(1e-3));
    assertThat(wild.predict(POINTS).median(2))
        .isCloseTo(tame.predict(POINTS).median(2), withinPercentage(0.1));
    assertThat(wild.notices()).extracting(Notice::code).contains(Code.WILD_CELL);
    assertThat(wild.selfAssessment().suspects().get(0).label()).isEqualTo(1e9);
  }

  private static Table startingWith(Table table, String column, String first) {
    return table.withColumn(
        column,
        IntStream.range(0, table.rowCount())
            .mapToObj(row -> row == 0 ? first : table.text(row, column))
            .toList());
  }

  /** Its climb magnifies any rounding that comes with the unit. */
  @Test
  void theDefaultKernelFollowsTheUnitsToo() {
    Table days = Tables.read(Path.of("datasets/pumps.csv")).rows(IntStream.range(0, 120).toArray());
    Table seconds =
        days.withColumn(
            "days",
            IntStream.range(0, 120)
                .mapToObj(row -> "" + 86400 * Long.parseLong(days.text(row, "days")))
                .toList());
    Trainer trainer = Trainer.defaults().threads(1);
    assertThat(trainer.survival(seconds, "days", "failed").predict(days).median(0))
        .isCloseTo(
            86400 * trainer.survival(days, "days", "failed").predict(days).median(0),
            withinPercentage(0.05));
  }

  @Test
  void roundedTimesHaveTheSurvivalThatWasSeen() {
    Survival model = fit(PLAIN, table(250, 1e9, t -> Math.ceil(t), 4));
    assertThat(model.predict(POINTS).survival(1, 1)).isCloseTo(0.5, within(0.08));
  }

  /** A third of the events are at 0. They must not count as falling short of every interval. */
  @ParameterizedTest
  @CsvSource({"TAP, 1", "TAP, 1e-9", "ONLINE, 1"})
  void manyTimesOfZeroLeaveTheCurvesSharp(Method method, double step) {
    Table table = table(150, 1e9, t -> t < 0.6 ? 0 : Math.ceil(t / step) * step, 10);
    Survival model = fit(PLAIN.method(method), table);
    assertThat(model.predict(POINTS).survival(2, 2)).isCloseTo(0.73, within(0.1));
    assertThat(model.predict(POINTS).survival(0, 2)).isLessThan(0.03);
    TimeScores own = model.selfAssessment();
    assertThat(own.brier()).isLessThan(0.6 * own.baseline().brier());
  }

  @ParameterizedTest
  @ValueSource(strings = {"TAP", "SPARSE", "ONLINE"})
  void aSavedModelAnswersAndLearnsAsBefore(Method method, @TempDir Path folder) {
    Survival model = fit(PLAIN.method(method), table(80, 4, t -> t, 5));
    model.save(folder.resolve("m"));
    Survival opened = Survival.load(folder.resolve("m"));
    Table later = table(10, 4, t -> t, 6);
    assertThat(opened.predict(POINTS).survival(1, 1))
        .isCloseTo(model.predict(POINTS).survival(1, 1), within(1e-9));
    assertThat(opened.test(later).brier()).isCloseTo(model.test(later).brier(), within(1e-9));
    assertThat(opened.selfAssessment().concordance().orElseThrow())
        .isCloseTo(model.selfAssessment().concordance().orElseThrow(), within(1e-9))
        .isGreaterThan(0.75);
    TimeScores both = opened.update(later).selfAssessment();
    assertThat(both.rows()).isEqualTo(90);
    assertThat(both.events())
        .isEqualTo(model.selfAssessment().events() + model.test(later).events());
    assertThat(both.concordance().orElseThrow()).isGreaterThan(0.75);
  }

  @Test
  void aStreamThatIsSortedByItsEventsIsShuffled() {
    Table table = table(120, 4, t -> t, 8);
    int[] censoredFirst =
        IntStream.range(0, 120)
            .boxed()
            .sorted(Comparator.comparing(row -> table.text(row, "event")))
            .mapToInt(row -> row)
            .toArray();
    Survival model =
        fit(PLAIN.method(Method.ONLINE).with(Options.FIRST_ROWS, 30), table.rows(censoredFirst));
    assertThat(model.notices()).extracting(Notice::code).contains(Code.SORTED_ROWS);
    assertThat(model.predict(POINTS).median(1)).isCloseTo(1, withinPercentage(20));
  }

  /** The bend about the last time is at its steepest there. */
  @Test
  void theLastRowsDoNotCutShortThoseThatOutlastThem() {
    Table table = table(100, 4, t -> t, 9);
    Lifetimes said = fit(PLAIN.parameter("warp_top", 1), table).predict(POINTS);
    assertThat(said.quantile(2, 0.95)).isCloseTo(Math.exp(1 + 1.645 * 0.5), withinPercentage(25));
  }

  private static Table cells(String name, String events, String times) {
    return new TableBuilder("t.csv", 3)
        .numbers("x", new double[] {0.5, 3, 1})
        .cells(name, List.of(events.split("/", -1)))
        .cells("t", List.of(times.split("/", -1)))
        .build();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1/0/1.0",
        "TRUE/false/yes",
        "Dead/alive/dead",
        "event/Censored/event",
        "1:DECEASED/0:LIVING/1:DECEASED"
      })
  void plainWordsSayWhichRowsAreEvents(String events) {
    Table table = cells("status", events, "5/7/2");
    Encoding encoding = Encoding.fit(table, Schema.defaults().event("status"), notice -> {});
    assertThat(encoding.encoder().targets(table)).containsExactly(5, -7, 2);
    assertThat(encoding.width()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "status, 1/2/1, 5/7/2, BAD_CELL, row 2",
    "status, 1//0, 5/7/2, BAD_CELL, row 2",
    "status, a/b/a, 5/7/2, BAD_CELL, row 1",
    "status, dead/alive/relapse, 5/7/2, AMBIGUOUS_CELL, row 3",
    "censored, 1/0/1, 5/7/2, AMBIGUOUS_CELL, row 1",
    "status, 1/0/1, 5/-7/2, BAD_CELL, negative",
    "status, 0/0/0, 5/7/2, NO_EVENTS, t.csv"
  })
  void anythingElseIsRefusedWithItsPlace(
      String name, String events, String times, Code code, String words) {
    assertThatThrownBy(() -> PLAIN.survival(cells(name, events, times), "t", name))
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            InputException.class, e -> assertThat(e.notice().code()).isEqualTo(code));
  }

  @Test
  void strataKeepEventsApartFromCensoredRows() {
    double[] signed = {1, -1, 2, -0.0, Double.NaN, 2};
    assertThat(Times.stratify(signed)).containsExactly(0, 3, 1, 2, -1, 1);
  }
}
