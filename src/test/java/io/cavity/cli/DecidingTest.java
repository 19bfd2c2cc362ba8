package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.Tilted;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DecidingTest {
  private static final String TRAIN = "datasets/pima-train.csv";
  private static final String TEST = "datasets/pima-test.csv";
  private static final String FIXED = " --length-scale 3 --variance 2 --tune none";

  @TempDir Path directory;
  private Path model;

  @BeforeEach
  void fit() {
    model = directory.resolve("pima.cavity");
    cavity("fit %s --out %s" + FIXED, TRAIN, model).succeeded();
  }

  /** The test table, with glucose in mmol/l. */
  private Path inOtherUnits() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(Path.of(TEST)));
    for (int i = 1; i < lines.size(); i++) {
      String[] cells = lines.get(i).split(",", -1);
      cells[1] = Double.toString(Double.parseDouble(cells[1]) / 18);
      lines.set(i, String.join(",", cells));
    }
    return Files.write(directory.resolve("units.csv"), lines);
  }

  private static double number(Table table, int row, String column) {
    return Double.parseDouble(table.text(row, column));
  }

  @Test
  void scoreIsTheTestOfFitWithTheDrift() throws IOException {
    Json scored = cavity("score %s %s --json --cost Yes=5", model, TEST).json();
    Json moved = cavity("score %s %s --json", model, inOtherUnits()).json();

    assertThat(JsonText.of(scored.get("test").get("precision")))
        .isEqualTo(
            JsonText.of(
                cavity("fit %s --test %s --json --cost Yes=5" + FIXED, TRAIN, TEST)
                    .json()
                    .get("test")
                    .get("precision")));
    assertThat(scored.get("test").fields().keys())
        .contains(
            "rows",
            "errors",
            "error_rate",
            "log_loss",
            "recall",
            "auc",
            "brier",
            "cost",
            "thresholds");
    assertThat(scored.get("drift").items()).isEmpty();
    assertThat(scored.get("warnings").items()).isEmpty();
    assertThat(moved.get("drift").items(shift -> shift.get("column").text()))
        .containsExactly("glu");
  }

  @Test
  void predictWarnsOfDriftOnce() throws IOException {
    assertThat(cavity("predict %s %s", model, inOtherUnits()).succeeded().err().lines())
        .singleElement()
        .asString()
        .contains("drifted", "\"glu\"");
    assertThat(cavity("predict %s %s", model, TEST).succeeded().err()).isEmpty();
  }

  @Test
  void predictWritesTheColumnsAskedFor() {
    assertThat(
            cavity("predict %s %s --interval 0.9 --novelty --keep age,type", model, TEST)
                .succeeded()
                .out())
        .startsWith(
            "row,age,type,predicted,p_No,p_Yes,field_mean,field_variance,low_No,high_No,low_Yes,high_Yes,novelty\n1,50,Yes,Yes,");
    assertThat(
            cavity("predict %s %s --keep age --columns predicted,age --threshold 1", model, TEST)
                .succeeded()
                .out())
        .startsWith("predicted,age\nNo,50\n");
    assertThat(cavity("query %s %s --keep glu --columns glu,score", model, TEST).succeeded().out())
        .startsWith("glu,score\n");
    cavity("predict %s %s --columns age", model, TEST).assertFailed(2, "--keep", "p_Yes");
    cavity("predict %s %s --interval 90", model, TEST).assertFailed(2, "between 0 and 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap", "sparse"})
  void theRowsOfAFitSolveItsEquations(String method) {
    Path file = directory.resolve("rows.csv");
    Json loo =
        cavity("fit %s --json --rows %s --tolerance 1e-8 --method %s" + FIXED, TRAIN, file, method)
            .json()
            .get("loo");
    Table rows = Tables.read(file);

    double loss = 0;
    for (int i = 0; i < rows.rowCount(); i++) {
      Tilted tilted =
          Probit.USUAL.tilt(
              rows.text(i, "label").equals("Yes") ? 1 : -1,
              number(rows, i, "cavity_mean"),
              number(rows, i, "cavity_variance"));
      assertThat(number(rows, i, "weight")).isCloseTo(tilted.force(), within(1e-6));
      assertThat(number(rows, i, "site_precision")).isCloseTo(tilted.precision(), within(1e-6));
      loss -= Math.log(number(rows, i, "p_" + rows.text(i, "label"))) / 200;
    }
    assertThat(loss).isCloseTo(loo.get("log_loss").number(), within(1e-12));
  }

  @Test
  void theRowsOfAnEvaluationNameTheirFolds() {
    Path file = directory.resolve("rows.csv");
    cavity("evaluate %s --group npreg --folds 4 --rows %s" + FIXED, TRAIN, file).succeeded();
    Table rows = Tables.read(file);
    Table table = Tables.read(Path.of(TRAIN));

    Map<String, String> folds = new HashMap<>();
    for (int i = 0; i < table.rowCount(); i++) {
      assertThat(rows.text(i, "label")).isEqualTo(table.text(i, "type"));
      assertThat(folds.merge(table.text(i, "npreg"), rows.text(i, "fold"), (first, next) -> first))
          .isEqualTo(rows.text(i, "fold"));
    }
    assertThat(Set.copyOf(folds.values())).containsExactlyInAnyOrder("1", "2", "3", "4");
  }

  @Test
  void explanationsAddUpAndKeepTextAsText() throws IOException {
    Path few =
        Files.writeString(
            directory.resolve("few.csv"),
            "who,npreg,glu,bp,skin,bmi,ped,age\n<b>Ann</b>,6,148,72,35,33.6,0.627,50\n");
    Path report = directory.resolve("why.html");
    Json row =
        cavity("explain %s %s --id who --json --report %s", model, few, report)
            .json()
            .get("rows")
            .items()
            .get(0);
    Json parts = row.get("contributions");

    assertThat(parts.fields().keys().stream().mapToDouble(key -> parts.get(key).number()).sum())
        .isCloseTo(row.get("log_odds").number() - row.get("base").number(), within(1e-12));
    assertThat(Files.readString(report))
        .contains("&lt;b&gt;Ann", "glu is 148")
        .doesNotContain("<b>");
    assertThat(
            cavity("explain %s --json", model)
                .json()
                .get("rows")
                .items()
                .get(0)
                .get("column")
                .text())
        .isEqualTo("glu");
  }

  @Test
  void aForecastHasARowForEachMultiple() {
    List<Json> rows =
        cavity("forecast %s --json --times 2,4,10" + FIXED, TRAIN).json().get("rows").items();

    assertThat(rows).extracting(row -> row.get("rows").integer()).containsExactly(400, 800, 2000);
    assertThat(rows)
        .allMatch(
            row ->
                row.get("low").number() < row.get("log_loss").number()
                    && row.get("log_loss").number() < row.get("high").number());
    cavity("forecast %s --times 0.5", TRAIN).assertFailed(2, "--times");
  }

  @Test
  void theReportOpensWithTheLossAndTheMissesUnderTheFilesName() throws IOException {
    Path report = directory.resolve("fit.html");
    Json test =
        cavity("fit %s --test %s --json --report %s" + FIXED, TRAIN, TEST, report)
            .json()
            .get("test");
    long misses = Math.round(109 * (1 - test.get("recall").get("Yes").number()));

    assertThat(Files.readString(report))
        .contains(
            "<h1>A classifier for type in pima-train.csv</h1>\n<p class=\"lead\">The leave-one-out log loss is ",
            "</p>\n<p>In the test rows, the model misses " + misses + " of the 109 rows of Yes")
        .containsPattern("predicted</th><th class=\"r\">npreg");
  }
}
