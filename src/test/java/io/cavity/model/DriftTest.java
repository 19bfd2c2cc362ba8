package io.cavity.model;

import static io.cavity.Samples.gaussianRows;
import static io.cavity.Samples.labels;
import static io.cavity.Samples.reopened;
import static io.cavity.Samples.slice;
import static io.cavity.Samples.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.drift.Profile;
import io.cavity.inference.Method;
import io.cavity.io.JsonText;
import io.cavity.numerics.Vectors;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class DriftTest {
  private static final Trainer FIXED =
      Trainer.defaults().lengthScale(3).variance(2).tune(Criterion.NONE);

  @TempDir Path directory;

  /**
   * A normal, a heavy tail, mostly zeros, a count, gaps, a yes or no, a few categories and very
   * many.
   */
  private static Table mixed(int rows, long seed) {
    Random random = new Random(seed);
    Table table =
        Tables.of(
            Vectors.rows(
                rows,
                i ->
                    new double[] {
                      100 + 15 * random.nextGaussian(),
                      Math.exp(1.5 * random.nextGaussian()),
                      random.nextDouble() < 0.9 ? 0 : random.nextExponential(),
                      random.nextInt(4),
                      random.nextDouble() < 0.2 ? Double.NaN : random.nextDouble()
                    }));
    table = with(table, "smoker", row -> random.nextDouble() < 0.3 ? "yes" : "no");
    table =
        with(table, "colour", row -> List.of("red", "red", "green", "blue").get(random.nextInt(4)));
    table = with(table, "town", row -> "t" + (int) Math.exp(4.5 * random.nextDouble()));
    return with(table, "y", row -> random.nextInt(2));
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 200, 700})
  void freshRowsRaiseNoAlarmHoweverMany(int training) {
    for (int seed = 0; seed < 6; seed++) {
      Classifier model = FIXED.fit(mixed(training, seed));
      for (int rows : new int[] {1, 3, 30, 300, 5000}) {
        assertThat(model.drift(mixed(rows, 100 + 7L * seed + rows)).notice())
            .as("%s rows, seed %s", rows, seed)
            .isEmpty();
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"TAP", "SPARSE", "ONLINE"})
  void theColumnThatMovedIsNamed(Method method) {
    Classifier model = reopened(FIXED.method(method).fit(mixed(300, 1)), directory);
    Table fresh = mixed(300, 2);
    IntToDoubleFunction first = row -> Double.parseDouble(fresh.text(row, "x1"));

    assertMoved(model, with(fresh, "x1", row -> first.applyAsDouble(row) / 18), "x1");
    assertMoved(model, with(fresh, "x1", row -> first.applyAsDouble(row) + 12), "x1");
    assertMoved(
        model,
        with(fresh, "x1", row -> first.applyAsDouble(row) * (row % 6 == 0 ? 1000 : 1)),
        "x1");
    assertMoved(model, slice(with(fresh, "x1", row -> first.applyAsDouble(row) * 18), 0, 1), "x1");
    assertMoved(model, with(fresh, "x2", row -> ""), "x2");
    assertMoved(model, with(fresh, "smoker", row -> "yes"), "smoker");
    assertMoved(
        model,
        with(fresh, "colour", row -> fresh.text(row, "colour").replace("blue", "bleu")),
        "colour");
    assertMoved(model, with(fresh, "town", row -> "new " + fresh.text(row, "town")), "town");
    assertThat(model.drift(fresh).notices()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"rbf", "auto"})
  void blankCellsAreCalledBlankAndNotByWhatFillsThem(String kernel) {
    Classifier model = Trainer.defaults().kernel(kernel).tune(Criterion.NONE).fit(mixed(200, 1));
    Table fresh = mixed(200, 2);

    for (String column : List.of("x1", "x5", "smoker", "colour")) {
      String cell = Map.of("smoker", "no", "colour", "red").getOrDefault(column, "0.5");
      Drift all = model.drift(with(fresh, column, row -> ""));
      Drift most = model.drift(with(fresh, column, row -> row < 180 ? "" : cell));

      assertThat(all.moved())
          .extracting(Drift.Shift::now)
          .containsExactly("blank in 100 % of the rows");
      assertThat(most.moved().get(0).now())
          .startsWith("blank in 90 % of the rows")
          .doesNotContain("median");
    }
  }

  private static void assertMoved(Classifier model, Table rows, String column) {
    assertThat(model.drift(rows).moved()).extracting(Drift.Shift::column).containsExactly(column);
    assertThat(model.drift(rows).notice().orElseThrow().place().column()).isEqualTo(column);
  }

  @Test
  void rowsCanBeNovelThoughNoColumnHasMoved() {
    IntFunction<double[][]> along =
        sign ->
            Arrays.stream(gaussianRows(400, 2, sign))
                .map(z -> new double[] {z[0], sign * z[0] + 0.1 * z[1]})
                .toArray(double[][]::new);
    Classifier model = FIXED.fit(along.apply(1), labels(along.apply(1), 0.1, 1));
    Drift drift = model.drift(Tables.of(along.apply(-1)));

    assertThat(drift.moved()).isEmpty();
    assertThat(drift.notice().orElseThrow().settings()).containsExactly("novelty");
  }

  @Test
  void theNoveltyOfFreshRowsIsEven() {
    double[] novelty = FIXED.fit(mixed(500, 1)).novelty(mixed(2000, 2));

    for (double cut : new double[] {0.1, 0.5, 0.9}) {
      assertThat(Arrays.stream(novelty).filter(share -> share < cut).count() / 2000.0)
          .isCloseTo(cut, within(0.05));
    }
  }

  @Test
  void newPeopleAreNoDriftWhenRowsComeInGroups() {
    LongFunction<Table> people =
        seed -> {
          Random random = new Random(seed);
          double[][] centres = gaussianRows(30, 5, ~seed);
          return with(
              with(
                  Tables.of(
                      Vectors.rows(
                          450,
                          row ->
                              Vectors.of(
                                  5, c -> centres[row / 15][c] + 0.02 * random.nextGaussian()))),
                  "g",
                  row -> row / 15),
              "y",
              row -> row / 15 % 2);
        };
    Classifier model = FIXED.schema(Schema.defaults().group("g")).fit(people.apply(0));

    assertThat(LongStream.range(1, 10))
        .allMatch(seed -> model.drift(people.apply(seed)).notice().isEmpty());
  }

  @Test
  void theSummaryDoesNotDependOnTheBlocksOrGrowWithThem() {
    double[][] rows = gaussianRows(3000, 2, 1);
    Profile whole = Profile.NONE.plus(rows, 2);
    Profile cut =
        Profile.NONE
            .plus(Arrays.copyOf(rows, 7), 2)
            .plus(Arrays.copyOfRange(rows, 7, 1200), 2)
            .plus(Arrays.copyOfRange(rows, 1200, 3000), 2);

    assertThat(JsonText.of(cut.toJson())).isEqualTo(JsonText.of(whole.toJson()));
    assertThat(whole.sample().length).isEqualTo(500);
  }
}
