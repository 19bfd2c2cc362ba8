package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResearchCommandsTest {
  private static final String SONAR = "datasets/sonar-train.csv --test datasets/sonar-test.csv";

  @TempDir Path folder;

  @Test
  @Tag("slow")
  void compareShowsHowFarEachMethodIsFromExact() throws IOException {
    Path report = folder.resolve("report.html");
    List<Json> rows =
        cavity(
                "compare "
                    + SONAR
                    + " --methods exact,tap,ensemble,naive --kernels rbf --length-scale 7 --variance 25 --bias 0 --json --report %s",
                report)
            .json()
            .get("rows")
            .items();

    assertThat(rows.stream().mapToDouble(row -> row.get("evidence_gap").number()).toArray())
        .containsExactly(new double[] {0, -0.063, -3.674, -21.572}, within(0.04));
    assertThat(rows.stream().mapToDouble(row -> row.get("mean_probability_gap").number()).toArray())
        .containsExactly(new double[] {0, 0.0012, 0.013, 0.029}, within(0.001));
    assertThat(Files.readString(report))
        .contains("Means of the field: approximate mean against exact mean");
  }

  @Test
  void eachCellOfAScanIsAFit() throws IOException {
    Path plot = folder.resolve("scan.svg");
    List<Json> rows =
        cavity(
                "scan "
                    + SONAR
                    + " --length-scale 3,7,5 --variance 1,25 --methods tap,naive,laplace --json --plot %s",
                plot)
            .json()
            .get("rows")
            .items();

    assertThat(rows)
        .hasSize(18)
        .allSatisfy(
            row -> {
              Json fit =
                  cavity(
                          "fit "
                              + SONAR
                              + " --tune none --json --method %s --length-scale %s --variance %s",
                          row.get("method").text(),
                          row.get("length_scale").number(),
                          row.get("variance").number())
                      .json();
              assertThat(row.get("log_evidence").number())
                  .isCloseTo(fit.get("log_evidence").number(), within(1e-3));
              assertThat(row.get("loo_errors")).isEqualTo(fit.get("loo").get("errors"));
              assertThat(row.get("test_log_loss").number())
                  .isCloseTo(fit.get("test").get("log_loss").number(), within(1e-4));
            });
    assertThat(Files.readString(plot)).contains("laplace: test errors", "-58.56");
  }

  @Test
  void aScanMarksWhatHasNoSolution() {
    Json scan =
        cavity(
                "scan datasets/pima-train.csv --length-scale 1,1000 --noise 0 --methods ensemble --json")
            .json();

    assertThat(scan.get("rows").items(row -> row.get("converged").flag()))
        .containsExactly(true, false);
    assertThat(scan.get("warnings").items(Json::text))
        .anyMatch(text -> text.contains("1 of the 2 settings"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " --kernel rbf+perceptron --variance 1,0.1 --length-scale V1=3,V2=5 --tune none --link logit"
      })
  void holdGivesTheSameModel(String options) {
    Path model = folder.resolve("model.cavity");
    Json first = cavity("fit datasets/sonar-train.csv --json --out %s" + options, model).json();
    Json second = cavity("fit datasets/sonar-train.csv --json --hold %s", model).json();

    assertThat(second.get("log_evidence").number())
        .isCloseTo(first.get("log_evidence").number(), within(1e-9));
    cavity("fit datasets/sonar-train.csv --hold %s --noise 2", model)
        .assertFailed(2, "--hold", "--noise");
    cavity("fit datasets/sonar-train.csv --hold %s --report %s", model, model)
        .assertFailed(2, "would overwrite");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--length-scale age=2,weight=3|'weight'",
        "--variance 1,5|term 2",
        "--variance age=1|each term",
        "--method laplace --noise 0|a step",
        "--method laplace --flip auto|cannot tune",
        "--samples 500|exact",
        "--method exact --exact-loo|evaluate"
      })
  void refuses(String options, String words) {
    cavity("fit datasets/pima-train.csv " + options).assertFailed(2, words.replace("'", ""));
  }

  @Test
  void severalCurvesShareAPlotThatMarksUnconvergedRuns() throws IOException {
    Path plot = folder.resolve("curves.svg");
    Run run =
        cavity(
            "theory curve --algorithm batch,query --learner tap,naive --alpha 2 --simulate --size 40 --runs 2 --max-iterations 2 --json --plot %s",
            plot);

    assertThat(run.status()).isEqualTo(3);
    assertThat(
            run.printedJson()
                .get("rows")
                .items(row -> row.get("learner").text() + " " + row.get("converged").flag()))
        .containsExactly("tap false", "naive false", "query true");
    assertThat(Files.readString(plot))
        .contains("query, simulated", "naive, simulated", "not converged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"replica --loss logistic --lambda 0.1", "two-layer"})
  void aSimulationsStepsHaveALimit(String command) throws IOException {
    Path plot = folder.resolve("curve.svg");

    assertThat(
            cavity(
                    "theory "
                        + command
                        + " --alpha 2 --simulate --size 30 --runs 2 --max-steps 1 --plot %s",
                    plot)
                .status())
        .isEqualTo(3);
    assertThat(Files.readString(plot)).contains("not converged");
  }

  @Test
  void figuresPlotsAllFourWithDashesThatRunOn() throws IOException {
    Path plot = folder.resolve("figures.svg");
    cavity("theory olm figures --plot %s", plot).succeeded();
    cavity("theory curve --alpha 5 --plot %s", folder.resolve("curve.svg")).succeeded();

    assertThat(Files.readString(plot)).contains(">1. ", ">2a. ", ">3b. ", ">4c. ");
    assertThat(Files.readString(folder.resolve("curve.svg")))
        .containsPattern("stroke-dasharray=\"6,4\"[^>]*><path d=\"M[^ML\"]*(L[^ML\"]*){100,}");
  }
}
