package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pima has 68 of Yes among its 200 training rows, and 109 among its 332 test rows. */
class SummaryTest {
  private static final String TRAIN = "datasets/pima-train.csv";
  private static final String TEST = "datasets/pima-test.csv";
  private static final String FIXED = " --length-scale 3 --variance 2 --tune none";

  @TempDir Path directory;

  /** The first rows of a table, each so many times, after one more column. */
  private Path withColumn(String file, int rows, int copies, String name, IntFunction<Object> cell)
      throws IOException {
    List<String> lines = Files.readAllLines(Path.of(file));
    List<String> out = new ArrayList<>(List.of(name + "," + lines.get(0)));
    for (int i = 0; i < rows * copies; i++) {
      out.add(cell.apply(i / copies) + "," + lines.get(1 + i / copies));
    }
    return Files.write(Files.createTempFile(directory, name, ".csv"), out);
  }

  private static void assertHas(Json figures, String key, double expected) {
    assertThat(figures.get(key).number()).as(key).isCloseTo(expected, within(1e-9));
  }

  @Test
  void theAnswerComesFirstAndBesideGuessing() {
    List<String> lines =
        cavity("fit %s --test %s" + FIXED, TRAIN, TEST).succeeded().out().lines().toList();

    assertThat(lines.get(1)).matches(" +log loss +standard error +error rate +AUC +errors +rows");
    assertThat(lines.get(2)).startsWith("  leave-one-out ");
    assertThat(lines.get(3)).matches("  guessing +0.6410 +34.0 % +0.500 +68");
    assertThat(lines.get(4)).startsWith("  test ");
    assertThat(lines.get(5)).matches("  guessing +0.6333 +32.8 % +0.500 +109");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap", "sparse", "online"})
  void guessingHasTheTrainingSharesAndTheSameDecision(String method) {
    Path model = directory.resolve("m.cavity");
    cavity("fit %s --cost Yes=5 --method %s --out %s" + FIXED, TRAIN, method, model).succeeded();
    Json shown = cavity("show %s --json", model).json();
    Json own = shown.get(method.equals("online") ? "running" : "loo").get("baseline");
    Json test = cavity("score %s %s --json", model, TEST).json().get("test").get("baseline");

    assertHas(own, "log_loss", -0.34 * Math.log(0.34) - 0.66 * Math.log(0.66));
    assertHas(own, "error_rate", 0.66);
    assertHas(own, "cost", 132);
    assertHas(test, "log_loss", -(109 * Math.log(0.34) + 223 * Math.log(0.66)) / 332);
    assertHas(test, "log_loss_error", Math.log(0.66 / 0.34) * Math.sqrt(109.0 * 223 / 331) / 332);
    assertHas(test, "brier", (109 * 0.66 * 0.66 + 223 * 0.34 * 0.34) / 332);
    assertHas(test, "errors", 223);
    assertHas(test, "auc", 0.5);
  }

  @Test
  void compareAndEvaluateHaveTheYardsticksOfFit() {
    Json fit = cavity("fit %s --test %s --json" + FIXED, TRAIN, TEST).json();
    Json row =
        cavity("compare %s --test %s --methods tap --kernels rbf --json" + FIXED, TRAIN, TEST)
            .json()
            .get("rows")
            .items()
            .get(0);
    Json folds = cavity("evaluate %s --folds 2 --json" + FIXED, TRAIN).json();

    for (String key : List.of("loo", "test")) {
      assertHas(row, key + "_log_loss_error", fit.get(key).get("log_loss_error").number());
      assertHas(
          row, key + "_baseline_log_loss", fit.get(key).get("baseline").get("log_loss").number());
    }
    assertHas(folds.get("rows").items().get(0), "baseline", 0.34);
    assertHas(folds, "loo_log_loss_error", fit.get("loo").get("log_loss_error").number());
  }

  @Test
  void theColumnsThatAnExplanationSumsUpNeverOutweighTheLargest() throws IOException {
    Path model = directory.resolve("m.cavity");
    cavity("fit datasets/sonar-train.csv --length-scale 8 --variance 9 --tune none --out %s", model)
        .succeeded();
    List<List<String>> tables =
        Stream.of(
                cavity(
                        "explain %s %s",
                        model, withColumn("datasets/sonar-test.csv", 3, 1, "n", i -> i))
                    .succeeded()
                    .out()
                    .split("mean of all rows", -1))
            .skip(1)
            .map(
                text ->
                    Pattern.compile(" [+-](\\d+\\.\\d\\d)\\s")
                        .matcher(text.substring(text.indexOf('\n'), text.indexOf("this row")))
                        .results()
                        .map(found -> found.group(1))
                        .toList())
            .toList();

    assertThat(tables)
        .hasSize(3)
        .anyMatch(sizes -> sizes.size() > 9)
        .allSatisfy(
            sizes ->
                assertThat(Double.parseDouble(sizes.get(sizes.size() - 1)))
                    .isLessThanOrEqualTo(Double.parseDouble(sizes.get(0))));
  }

  @Test
  void guessingGoesByWeight() throws IOException {
    Table pima = Tables.read(Path.of(TRAIN));
    Path weighted = withColumn(TRAIN, 200, 1, "w", i -> pima.text(i, "type").equals("Yes") ? 3 : 1);
    Json baseline =
        cavity("fit %s --weight w --json" + FIXED, weighted).json().get("loo").get("baseline");
    double no = 132.0 / (132 + 3 * 68);

    assertHas(baseline, "error_rate", no);
    assertHas(baseline, "log_loss", -no * Math.log(no) - (1 - no) * Math.log(1 - no));
  }

  @Test
  void theStandardErrorOfATestIsOverItsGroups() throws IOException {
    Path model = directory.resolve("m.cavity");
    Path rows = directory.resolve("rows.csv");
    cavity("fit %s --group g --out %s" + FIXED, withColumn(TRAIN, 200, 1, "g", i -> i / 2), model)
        .succeeded();
    Json once = test(model, withColumn(TEST, 50, 1, "other", i -> i), rows);
    Table written = Tables.read(rows);
    double[] losses =
        Vectors.of(
            50,
            i -> -Math.log(Double.parseDouble(written.text(i, "p_" + written.text(i, "label")))));
    double error = Math.sqrt(Vectors.variance(losses) / 49);

    assertHas(once, "log_loss_error", error);
    assertHas(
        test(model, withColumn(TEST, 50, 4, "g", i -> "new" + i), rows), "log_loss_error", error);
    assertHas(test(model, withColumn(TEST, 50, 1, "g", i -> ""), rows), "log_loss_error", error);
  }

  private static Json test(Path model, Path table, Path rows) {
    return cavity("score %s %s --json --rows %s", model, table, rows).json().get("test");
  }

  @Test
  void aPlainKernelKeepsThePapersEstimate() {
    Json fit = cavity("fit %s --kernel rbf --json", TRAIN).json();

    assertThat(JsonText.of(fit.get("loo_at_tuned_values"))).isEqualTo(JsonText.of(fit.get("loo")));
    assertThat(fit.find("calibration")).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap", "sparse"})
  void theDefaultKernelShowsBothEstimatesAndItsCalibration(String method) throws IOException {
    Path model = directory.resolve("m.cavity");
    Path table = withColumn(TRAIN, 60, 1, "constant", i -> 1);
    Json fit = cavity("fit %s --method %s --out %s --json", table, method, model).json();
    Json old = fit.get("loo_at_tuned_values");
    double c = fit.get("calibration").number();

    assertThat(old.fields().keys()).isEqualTo(fit.get("loo").fields().keys());
    assertThat(old.get("log_loss").number()).isLessThan(fit.get("loo").get("log_loss").number());
    assertHas(
        cavity("show %s --json", model).json().get("loo_at_tuned_values"),
        "log_loss",
        old.get("log_loss").number());
    assertThat(cavity("show %s", model).succeeded().out()).containsPattern("calibration .* tuned");
    assertThat(c).isNotEqualTo(1);
    for (Json row :
        cavity("predict %s %s --interval 0.2 --json", model, table).json().get("rows").items()) {
      double margin =
          row.get("field_mean").number() / Math.sqrt(1 + row.get("field_variance").number());
      double p = 1 / (1 + Math.pow(Normal.cdf(-margin) / Normal.cdf(margin), c));
      assertHas(row, "p_Yes", p);
      assertThat(row.get("p_Yes").number())
          .isBetween(row.get("low_Yes").number(), row.get("high_Yes").number());
    }
  }

  @Test
  void aReportWithCostsIsJudgedByThem() throws IOException {
    Path report = directory.resolve("r.html");
    Json loo =
        cavity("fit %s --cost Yes=5 --json --report %s" + FIXED, TRAIN, report).json().get("loo");

    assertThat(Files.readString(report))
        .contains(
            "<p class=\"lead\">The leave-one-out mistakes cost %s, against 132 for guessing."
                .formatted(loo.get("cost").integer()))
        .doesNotContain("The error rate is");
  }

  @Test
  void messagesNameOnlyWhatIsSo() {
    Path model = directory.resolve("m.cavity");
    cavity("fit %s --out %s" + FIXED, TRAIN, model).succeeded();

    assertThat(cavity("score %s %s", model, TRAIN).succeeded().err())
        .contains("learnt")
        .doesNotContain("--test");
    cavity("score %s %s --cost Yes=1e308", model, TEST).assertFailed(2, "below 1e100");
  }
}
