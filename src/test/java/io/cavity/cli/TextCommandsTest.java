package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Notes in which "superb" adds 2 to a score and "rancid" takes 2 from it, beside a column of random
 * words.
 */
class TextCommandsTest {
  @TempDir static Path folder;
  private static Json fitted;

  private static String filler(Random random, int vocabulary) {
    return random
        .ints(2 + random.nextInt(4), 0, 40)
        .mapToObj(
            k ->
                Long.toString(3_000_017L * (vocabulary + k), 26)
                    .chars()
                    .mapToObj(c -> Character.toString('a' + Character.digit(c, 26)))
                    .collect(Collectors.joining()))
        .collect(Collectors.joining(" "));
  }

  private static void write(String name, int rows, int seed, int vocabulary) throws IOException {
    Random random = new Random(seed);
    List<String> lines = new ArrayList<>(List.of("x,junk,notes,y,class,grade,time,event"));
    for (int i = 0; i < rows; i++) {
      int tone = i % 3 - 1;
      double x = random.nextGaussian();
      double y = x + 2 * tone + 0.3 * random.nextGaussian();
      String notes =
          filler(random, vocabulary)
              + List.of(" rancid ", " ", " superb ").get(tone + 1)
              + filler(random, vocabulary);
      double time = Math.exp(y / 2);
      lines.add(
          Stream.of(
                  x,
                  filler(random, 500),
                  i == 7 ? "" : notes,
                  y,
                  y > 0,
                  y < -1 ? 1 : y < 1 ? 2 : 3,
                  Math.min(3, time),
                  time < 3 ? 1 : 0)
              .map(String::valueOf)
              .collect(Collectors.joining(",")));
    }
    Files.write(folder.resolve(name), lines);
  }

  private static Run run(String words) {
    return Run.among(folder, "", words);
  }

  private static final String NUMBER = " --label y --ignore class,grade,time,event";

  @BeforeAll
  static void fit() throws IOException {
    write("train.csv", 120, 1, 1);
    write("test.csv", 150, 2, 1);
    write("other.csv", 100, 3, 900);
    fitted =
        run("fit @train.csv --test @test.csv --out @model --report @fit.html --json" + NUMBER)
            .json();
  }

  private static double rmse(Json result) {
    return result.get("test").get("rmse").number();
  }

  @Test
  void theNotesAreLearntAndTheRandomWordsLeaveNoTrace() {
    assertThat(rmse(fitted)).isLessThan(0.6); // 1.66 without the notes
    assertThat(fitted.get("encoding").get("columns").items(each -> each.get("kind").text()))
        .containsExactly("number", "text");
    assertThat(fitted.get("relevance").items(each -> each.get("column").text()))
        .containsExactly("notes", "x");
    assertThat(rmse(run("fit @train.csv --test @test.csv --json" + NUMBER + ",junk").json()))
        .isCloseTo(rmse(fitted), within(1e-9));
  }

  @Test
  void aModelFileGivesTheSameAnswersAndHoldsNoText() throws IOException {
    assertThat(rmse(run("score @model @test.csv --json").json()))
        .isCloseTo(rmse(fitted), within(1e-9));
    assertThat(Files.readString(folder.resolve("model")))
        .contains("notes")
        .doesNotContain("superb", "rancid");
  }

  @Test
  void explanationsNameTheWords() throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("test.csv"));
    Files.write(folder.resolve("two.csv"), List.of(lines.get(0), lines.get(1), lines.get(3)));
    List<Json> rows =
        run("explain @model @two.csv --report @why.html --json").json().get("rows").items();
    for (int k = 0; k < 2; k++) {
      Json first = rows.get(k).get("words").get("notes").items().get(0);
      assertThat(first.get("word").text()).isEqualTo(k == 0 ? "rancid" : "superb");
      assertThat(first.get("amount").number()).isCloseTo(k == 0 ? -2 : 2, within(0.8));
      assertThat(rows.get(k).get("sentence").text())
          .contains("notes has \"" + first.get("word").text());
    }
    assertThat(run("explain @model --json").out()).doesNotContain("character");
  }

  @Test
  void aLargeUpdateRecallsTheTextThatWasLeftOut() {
    assertThat(run("update @model @test.csv --no-retune --out @larger").err())
        .contains("\"junk\" was left out as idle");
  }

  @Test
  void newWordsAreDrift() {
    assertThat(run("predict @model @other.csv").err()).contains("unfamiliar words");
    assertThat(run("predict @model @test.csv").err()).doesNotContain("notes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--method sparse --basis 110",
        "--method online --first-rows 80",
        "--kernel rbf --text notes",
        "--hold @model"
      })
  void otherMethodsLearnTextAndGoOnFromIt(String options) {
    Json first =
        run("fit @train.csv --test @test.csv --out @own --json " + options + NUMBER).json();
    assertThat(rmse(first)).isLessThan(0.9);
    run("update @own @other.csv --out @more --json").json();
    assertThat(rmse(run("score @more @test.csv --json").json())).isLessThan(0.9);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--label class --ignore junk,y,grade,time,event",
        "--label grade --target grades --ignore junk,y,class,time,event",
        "--label time --event event --ignore junk,y,class,grade"
      })
  void everyTargetGains(String options) {
    ToDoubleFunction<String> loss =
        more ->
            run("fit @train.csv --test @test.csv --json " + options + more)
                .json()
                .get("test")
                .get("log_loss")
                .number();
    assertThat(loss.applyAsDouble("")).isLessThan(loss.applyAsDouble(",notes") - 0.2);
  }

  @Test
  void theHighestRowsAreSoughtByTheirWords() throws IOException {
    List<String> lines = Files.readAllLines(folder.resolve("test.csv"));
    Files.write(
        folder.resolve("pool.csv"),
        lines.stream().map(line -> line.replaceFirst("(,[^,]*){5}$", "")).toList());
    List<Integer> rows =
        run("query @model @pool.csv --rule highest --count 5")
            .out()
            .lines()
            .skip(1)
            .map(line -> Integer.valueOf(line.split(",", -1)[0]))
            .toList();
    assertThat(rows).hasSize(5).allMatch(row -> lines.get(row).contains("superb"));
  }

  @Test
  void methodsAreComparedOnText() {
    List<Json> rows =
        run("compare @train.csv --test @test.csv --kernels auto --methods tap,laplace --baselines --json"
                + NUMBER)
            .json()
            .get("rows")
            .items();
    assertThat(rows).hasSizeGreaterThan(2);
    assertThat(rows.subList(0, 2))
        .allSatisfy(row -> assertThat(row.get("test_rmse").number()).isLessThan(0.6));
  }

  @Test
  void aVeryLongCellIsCutWithAWarning() throws IOException {
    Files.writeString(folder.resolve("long.csv"), "x,notes\n0," + "superb ".repeat(100_000) + "\n");
    assertThat(run("predict @model @long.csv").err()).contains("first 20000 characters", "line 2");
  }
}
