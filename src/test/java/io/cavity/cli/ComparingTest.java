package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code evaluate}, {@code compare} and {@code reproduce}. */
class ComparingTest {
  private static List<Json> rows(String command) {
    return cavity(command + " --json").json().get("rows").items();
  }

  @Test
  void evaluateIsSeededAndIgnoresTheThreads() {
    String command = "evaluate datasets/iris.csv --folds 3 --repeats 2 ";
    Run run = cavity(command + "--threads 1").succeeded();
    assertThat(run.out())
        .contains("tuned without it", "standard error", "Brier", "AUC", "Confusion", "virginica");
    assertThat(cavity(command + "--threads 3")).isEqualTo(run);
    assertThat(cavity(command + "--seed 1").out()).isNotEqualTo(run.out());
    assertThat(rows(command.strip()).stream().map(row -> row.get("metric").text()))
        .containsExactly(
            "error_rate", "log_loss", "information", "brier", "auc", "calibration_error");
  }

  @Test
  void compareGivesTheReferenceRows() {
    List<Json> rows =
        rows(
            "compare datasets/pima-train.csv --test datasets/pima-test.csv --tune none --length-scale 3 --variance 2");
    assertThat(
            rows.stream()
                .map(
                    row ->
                        row.get("method").text()
                            + " "
                            + row.get("kernel").text()
                            + " "
                            + row.get("loo_errors").integer()
                            + " "
                            + row.get("test_errors").integer()))
        .containsExactly(
            "tap rbf 50 73", "naive rbf 51 73", "tap committee 56 77", "naive committee 56 78");
    assertThat(rows.get(1).get("free_energy").number()).isCloseTo(142.39535, within(1e-4));
    assertThat(rows.get(1).get("length_scale").integer()).isEqualTo(3);
  }

  @Test
  void baselinesJoinTheTableAndThePairedTests() {
    Json json =
        cavity(
                "compare datasets/crabs.csv --ignore index --kernel perceptron --folds 2 --baselines --shared --json")
            .json();
    assertThat(json.get("rows").items(row -> row.get("method").text()))
        .containsExactly("tap", "naive", "svm", "logistic", "forest", "boosting");
    assertThat(json.get("rows").items(row -> row.get("test_rows").integer())).containsOnly(200);
    assertThat(json.get("differences").items()).hasSize(5);
  }

  @Test
  void gaussianNoiseLeavesOnlyNaiveApartAndSmileHasBaselinesForANumber() {
    Json json =
        cavity(
                "compare datasets/mcycle.csv --link gaussian --kernel rbf --methods tap,laplace,naive --shared --folds 2 --baselines --json")
            .json();
    assertThat(json.get("target").text()).isEqualTo("number");
    assertThat(json.get("rows").items(row -> row.get("method").text()))
        .containsExactly("tap", "laplace", "naive", "ridge", "forest", "boosting");
    List<Double> evidences =
        json.get("rows").items().stream()
            .limit(3)
            .map(row -> row.get("log_evidence").number())
            .toList();
    assertThat(evidences.get(1)).isCloseTo(evidences.get(0), within(1e-6));
    assertThat(evidences.get(2)).isLessThan(evidences.get(0) - 10);
    // The curve is far from a line. Its noise is about 23, and its deviation 48.
    List<Double> errors = json.get("scores").items(row -> row.get("rmse").number());
    assertThat(errors.get(3)).isBetween(44.0, 50.0);
    assertThat(List.of(errors.get(0), errors.get(4), errors.get(5)))
        .allMatch(e -> e > 21 && e < 35);
    List<Double> chances = json.get("differences").items(row -> row.get("p_value").number());
    assertThat(chances.get(0)).isEqualTo(1);
    assertThat(chances.get(2)).isLessThan(1e-3);
  }

  @Test
  void censoringSetsLaplaceAndNaiveApartFromTheExactPosterior() {
    Json json =
        cavity(
                "compare datasets/pumps-later.csv --event failed --test datasets/pumps.csv --kernel rbf --methods exact,tap,laplace,naive --samples 4000 --json")
            .json();
    List<Double> gaps = json.get("rows").items(row -> Math.abs(row.get("evidence_gap").number()));
    assertThat(gaps).isSorted();
    assertThat(gaps.get(1)).isLessThan(0.03);
    assertThat(gaps.get(2))
        .isGreaterThan(3 * json.get("rows").items().get(0).get("log_evidence_error").number());
    assertThat(json.get("scores").items(row -> row.get("concordance").number()))
        .hasSize(4)
        .allMatch(share -> share > 0.65);
    assertThat(json.get("differences").items(row -> row.get("mean_gap").number()))
        .hasSize(3)
        .allMatch(gap -> gap > 0 && gap < 0.05);
    cavity("compare datasets/pumps-later.csv --event failed --kernel rbf --baselines")
        .assertFailed(2, "no --baselines for times");
  }

  @Test
  @Tag("slow")
  void sonarAndPimaReproduce() {
    List<Json> sonar = rows("reproduce sonar");
    assertThat(
            sonar.subList(0, 4).stream()
                .flatMap(
                    row ->
                        List.of("test_errors", "exact_loo_errors", "loo_errors").stream()
                            .map(key -> row.get(key).integer())))
        .containsExactly(19, 27, 27, 8, 22, 22, 16, 28, 28, 8, 23, 23);
    assertThat(sonar.subList(4, 8)).allMatch(row -> !row.get("status").text().equals("fixed"));
    assertThat(cavity("reproduce pima").succeeded().out().replaceAll("\\s+", " "))
        .contains(
            "110.8",
            "100.5",
            "ensemble the minimum reproduces, and the count of test errors does not reproduce");
  }

  @Test
  void crabsComeNearThePublishedCounts() {
    for (Json row : rows("reproduce crabs")) {
      assertThat(row.get("test_errors").number())
          .isCloseTo(row.get("published_test").number(), within(4.0));
      assertThat(row.get("deviation").number()).isPositive();
    }
  }

  @Test
  @Tag("slow")
  void crossValidationComesNearThePublishedTable() {
    List<Json> rows = rows("reproduce cross-validation");
    assertThat(rows.stream().map(row -> row.get("rows").integer()))
        .containsExactly(351, 683, 768, 200, 208);
    for (Json row : rows) {
      assertThat(row.get("error_rate").number())
          .isCloseTo(row.get("published_error").number(), within(0.02));
      assertThat(row.get("information").number())
          .isCloseTo(row.get("published_bits").number(), within(0.05));
    }
  }

  @Test
  @Tag("slow")
  void inTheThesisTableTheEstimateFollowsTheRefits() {
    List<Json> rows = rows("reproduce thesis");
    assertThat(rows).hasSize(3 * (2 * 3 + 4));
    assertThat(rows)
        .filteredOn(row -> row.find("kernel").isPresent())
        .hasSize(18)
        .allMatch(
            row ->
                Math.abs(row.get("loo_errors").integer() - row.get("exact_loo_errors").integer())
                    <= 2);
  }

  @ParameterizedTest
  @CsvSource({
    "evaluate datasets/iris.csv --folds 1, --folds",
    "evaluate datasets/iris.csv --folds 151, --folds",
    "evaluate datasets/iris.csv --repeats 0, --repeats",
    "evaluate datasets/iris.csv --report absent/report.html, absent",
    "compare datasets/iris.csv --folds 3 --test datasets/iris.csv, not both",
    "compare datasets/iris.csv --method auto --methods naive, not both",
    "compare datasets/iris.csv --methods fast, --methods",
    "compare datasets/iris.csv --degree 3, --degree",
    "reproduce all --data absent, --data",
    "reproduce everything, cross-validation"
  })
  void badInputExitsWithTwo(String command, String cause) {
    cavity(command).assertFailed(2, cause);
  }
}
