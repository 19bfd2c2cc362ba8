package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands, on a label that is a number. */
class NumberCommandsTest {
  private static final String OF_CLASSES =
      "(?i)\\b(class|classes|classifier|odds|AUC|error rate)\\b";

  @TempDir static Path folder;
  private static Json fitted;

  /** Every third row of the motorcycle's crash is learnt, and the next is tested. */
  @BeforeAll
  static void fit() throws IOException {
    List<String> lines = Files.readAllLines(Path.of("datasets/mcycle.csv"));
    write("train.csv", lines.get(0), 44, i -> lines.get(1 + 3 * i));
    write("test.csv", lines.get(0), 44, i -> lines.get(2 + 3 * i));
    write(
        "pool.csv",
        lines.get(0),
        44,
        i -> lines.get(1 + 3 * i).replaceAll(",.*", i % 4 == 0 ? "$0" : ","));
    fitted = run("fit @train.csv --test @test.csv --out @model --report @fit.html --json").json();
  }

  private static void write(String name, String header, int rows, IntFunction<String> line)
      throws IOException {
    Files.write(
        folder.resolve(name),
        Stream.concat(Stream.of(header), IntStream.range(0, rows).mapToObj(line)).toList());
  }

  private static Run run(String words) {
    return Run.among(folder, "-20\nmuch\n-90.5\nq\n", words);
  }

  @Test
  void theTestFiguresAreThoseOfThePredictedColumns() {
    List<Json> rows =
        run("predict @model @test.csv --interval 0.9 --quantiles 0.05,0.5 --above 0 --keep accel --json")
            .json()
            .get("rows")
            .items();
    double squares = 0;
    double covered = 0;
    for (Json row : rows) {
      double label = Double.parseDouble(row.get("accel").text());
      double median = row.get("median").number();
      squares += Math.pow(label - row.get("predicted").number(), 2);
      covered += row.get("low").number() <= label && label <= row.get("high").number() ? 1 : 0;
      assertThat(row.get("q_0.05").number()).isCloseTo(row.get("low").number(), within(1e-6));
      assertThat(row.get("q_0.5").number()).isEqualTo(median);
      assertThat(row.get("p_above_0").number() > 0.5).isEqualTo(median > 0);
    }

    assertThat(fitted.get("target").text()).isEqualTo("number");
    for (Json test :
        List.of(fitted.get("test"), run("score @model @test.csv --json").json().get("test"))) {
      assertThat(test.get("rmse").number()).isCloseTo(Math.sqrt(squares / 44), within(1e-6));
      assertThat(test.get("coverage").number()).isCloseTo(covered / 44, within(1e-9));
      for (String key : List.of("mae", "crps", "log_loss")) {
        assertThat(test.get(key).number()).isLessThan(test.get("baseline").get(key).number());
      }
    }
  }

  @Test
  void theReportHasEveryChartOfANumber() throws IOException {
    String html = Files.readString(folder.resolve("fit.html"));
    assertThat(html)
        .contains("accel along times", "Predicted against observed", "Residuals")
        .contains("Calibration of the quantiles", "The learnt warp");
    assertThat(html.replaceAll("<[^>]*>", " "))
        .doesNotContain("NaN", "Which columns matter")
        .doesNotContainPattern(OF_CLASSES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "show @model",
        "score @model @test.csv",
        "explain @model",
        "explain @model @test.csv",
        "update @model @test.csv --no-retune --out @grown",
        "evaluate @train.csv --folds 2 --kernel rbf",
        "forecast @train.csv --kernel rbf",
        "scan @train.csv --length-scale 0.3,1",
        "learning-curve @train.csv --labels 5,10 --seeds 1 --kernel rbf",
        "query @pool.csv --rule lowest --count 3 --kernel rbf",
        "label @pool.csv --rule lowest --labels @answers.csv --kernel rbf"
      })
  void noCommandSpeaksOfClasses(String words) {
    Run done = run(words).succeeded();
    assertThat(done.out()).isNotBlank();
    assertThat(done.out() + done.err()).doesNotContain("NaN").doesNotContainPattern(OF_CLASSES);
  }

  @Test
  void countsThatWereTakenForClassesLeadToTheOption() throws IOException {
    write("counts.csv", "x,visits", 40, i -> i + "," + i / 10);
    write("more.csv", "x,visits", 3, i -> (41 + i) + ",4");
    run("fit @counts.csv --test @more.csv --tune none")
        .assertFailed(2, "line 2", "--target number");
    run("predict @model @test.csv --threshold 0.3").assertFailed(2, "--threshold", "is a number");
  }
}
