package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  private static final String FIT = "fit datasets/pima-train.csv ";
  private static final String FIXED = FIT + "--tune none --length-scale 3 --variance 2 ";

  @TempDir Path folder;

  private Path file(String name, String... lines) throws IOException {
    return Files.write(folder.resolve(name), List.of(lines));
  }

  private Path model(String command, Object... values) {
    Path model = folder.resolve("model.cavity");
    cavity(
            command.strip() + " --out %s",
            Stream.concat(Arrays.stream(values), Stream.of(model)).toArray())
        .succeeded();
    return model;
  }

  @Test
  void fitPrintsTheContractsKeys() {
    Json json = cavity(FIXED + "--test datasets/pima-test.csv --exact-loo --timings --json").json();
    assertThat(json.get("method").text()).isEqualTo("tap");
    assertThat(json.get("kernel").text()).isEqualTo("rbf");
    assertThat(json.get("backend").text()).isEqualTo("openblas");
    assertThat(json.get("rows").integer()).isEqualTo(200);
    assertThat(json.get("classes").items(Json::text)).containsExactly("No", "Yes");
    assertThat(json.get("converged").flag()).isTrue();
    assertThat(json.get("iterations").integer()).isBetween(2, 8);
    assertThat(json.get("log_evidence").number()).isCloseTo(-103.83912, within(1e-5));
    assertThat(
            Stream.of("length_scale", "variance", "bias", "noise", "flip")
                .map(key -> json.get("hyperparameters").get(key).integer()))
        .containsExactly(3, 2, 0, 1, 0);
    assertThat(json.get("loo").get("error_rate").number()).isEqualTo(0.25);
    assertThat(json.get("exact_loo").get("log_loss").number()).isCloseTo(0.49527, within(2e-3));
    assertThat(json.get("test").get("rows").integer()).isEqualTo(332);
    assertThat(json.get("test").get("errors").integer()).isEqualTo(73);
    assertThat(((Json.Fields) json.get("seconds")).keys())
        .containsExactly("read", "fit", "predict");
    assertThat(((Json.Fields) cavity(FIXED + "--json").json()).keys())
        .doesNotContain("seconds", "test", "exact_loo");
  }

  @Test
  void ardIsKeyedByColumnAndASumListsItsTerms() {
    Json settings =
        cavity(
                "fit datasets/crabs.csv --ignore index --ard --kernel rbf+polynomial --degree 3 --variance 2 --json")
            .json()
            .get("hyperparameters");
    assertThat(((Json.Fields) settings.get("length_scale")).keys())
        .containsExactly("sp", "FL", "RW", "CL", "CW", "BD");
    assertThat(settings.get("terms").items(term -> term.get("variance").integer()))
        .containsExactly(2, 2);
    assertThat(settings.get("terms").items().get(1).get("degree").integer()).isEqualTo(3);
  }

  @Test
  void theSummaryMarksEachSettingAndShowRepeatsIt() {
    String summary = cavity(FIT + "--bias 1").succeeded().out();
    assertThat(summary)
        .containsPattern("length scale +[0-9.]+ +tuned")
        .containsPattern("bias +1 +fixed")
        .contains("converged in", "log evidence", "leave-one-out", "type (No, Yes)");
    assertThat(cavity("show %s", model(FIT + "--bias 1")).succeeded().out())
        .startsWith(summary)
        .containsPattern("glu +number +median 121");
  }

  @Test
  void predictWritesOneLineForEachRow() throws IOException {
    Path model = model(FIXED + "--tolerance 1e-9");
    String csv = cavity("predict %s datasets/pima-test.csv", model).succeeded().out();
    assertThat(csv.lines())
        .hasSize(333)
        .first()
        .isEqualTo("row,predicted,p_No,p_Yes,field_mean,field_variance");
    assertThat(csv.lines().toList().get(1))
        .matches("1,Yes,0.110211\\d*,0.889788\\d*,1.321948\\d*,0.163779\\d*");

    Path out = folder.resolve("out.csv");
    assertThat(cavity("predict %s datasets/pima-test.csv --out %s", model, out).succeeded().out())
        .isEmpty();
    assertThat(Files.readString(out)).isEqualTo(csv);
    List<Json> rows =
        cavity("predict %s datasets/pima-test.csv --json", model).json().get("rows").items();
    assertThat(rows).hasSize(332);
    assertThat(rows.get(0).get("p_Yes").number()).isCloseTo(0.88978838, within(1e-7));
  }

  @Test
  void columnsMatchByName() throws IOException {
    Path model =
        model(
            "fit %s",
            file(
                "train.csv",
                "size,colour,kind",
                "1,red,a",
                "2,blue,a",
                "3,green,b",
                "4,red,b",
                "5,blue,b"));
    String clean =
        cavity("predict %s %s", model, file("clean.csv", "size,colour,kind", "2,red,a"))
            .succeeded()
            .out();
    Run messy =
        cavity(
                "predict %s %s",
                model, file("messy.csv", "note,Colour,size", "x,red,2", "y,pink,3", "z,red,"))
            .succeeded();
    assertThat(messy.out()).startsWith(clean).hasLineCount(4);
    assertThat(messy.err().lines()).hasSize(2).allMatch(line -> line.startsWith("warning: "));
    assertThat(cavity("predict %s %s", model, file("empty.csv", "size,colour")).succeeded().out())
        .hasLineCount(1);
    cavity("predict %s %s", model, file("short.csv", "size,kind", "2,a"))
        .assertFailed(2, "colour", "short.csv");
  }

  @Test
  void usersTextNeverBecomesAFormula() throws IOException {
    Path data =
        file("data.csv", "@id,x,y", "=1+1,1,=cmd()", "-7,2,=cmd()", "\"a,b\",8,-1", "+x,9,-1");
    List<String> lines =
        cavity("predict %s %s --id @id", model("fit %s --id @id", data), data)
            .succeeded()
            .out()
            .lines()
            .toList();
    assertThat(lines.get(0)).startsWith("'@id,predicted,");
    assertThat(lines.get(1)).startsWith("'=1+1,'=cmd(),");
    assertThat(lines.get(2)).startsWith("-7,'=cmd(),");
    assertThat(lines.get(3)).startsWith("\"a,b\",-1,");
    assertThat(lines.get(4)).startsWith("'+x,-1,");
  }

  @ParameterizedTest
  @CsvSource({
    "--basis 10 --method tap, --basis",
    "--degree 3, --degree",
    "--method fast, --method",
    "--kernel rfb, rfb",
    "--tune sometimes, --tune",
    "--length-scale 0, --length-scale",
    "--variance NaN, --variance",
    "--variance 1e999, --variance",
    "--bias -1, --bias",
    "--noise 2f, --noise",
    "--flip 0.5, --flip",
    "--tolerance NaN, --tolerance",
    "--threads 0, --threads",
    "--max-iterations 0, --max-iterations",
    "--label nothing, nothing",
    "--label bmi --target classes, continuous",
    "--test datasets/iris.csv, npreg",
    "--test absent.csv, absent.csv",
    "--out absent/model, absent"
  })
  void badInputExitsWithTwoAndNamesTheCause(String options, String cause) {
    cavity(FIT + options).assertFailed(2, cause);
  }

  @Test
  void anOutputNeverOverwritesAnInput() throws IOException {
    Path data = file("data.csv", "x,y", "1,a", "2,b");
    cavity("fit %s --out %s", data, data).assertFailed(2, "overwrite");
    cavity("predict %s %s --out %s", model("fit %s", data), data, data)
        .assertFailed(2, "overwrite");
    assertThat(data).hasContent("x,y\n1,a\n2,b");
  }

  @Test
  void classWeightTakesNamesThatHoldEqualsSignsAndCommas() throws IOException {
    Path data = file("data.csv", "x,y", "1,<=50K", "2,<=50K", "3,\">50,000\"");
    assertThat(
            cavity("fit %s --class-weight <=50K=1,>50,000=3 --json", data)
                .json()
                .get("class_priors")
                .numbers())
        .containsExactly(0.25, 0.75);
    cavity("fit %s --class-weight <=50K=1", data).assertFailed(2, "no prior", ">50,000");
    cavity("fit %s --class-weight even", data).assertFailed(2, "balanced");
  }

  @Test
  void manyClassesHaveAProbabilityEachAndNoField() {
    String csv =
        cavity("predict %s datasets/iris.csv", model("fit datasets/iris.csv")).succeeded().out();
    assertThat(csv).startsWith("row,predicted,p_setosa,p_versicolor,p_virginica\n1,setosa,0.9");
  }

  @Test
  void aFailedRunLeavesTheModelFileIntact() throws IOException {
    Path model = model(FIXED);
    byte[] before = Files.readAllBytes(model);
    cavity(FIT + "--max-iterations 1 --out %s", model).assertFailed(3, "did not converge", "Try");
    cavity(FIT + "--kernel perceptron --noise 0 --out %s", model).assertFailed(2, "--noise");
    assertThat(model).hasBinaryContent(before);
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void helpUsageAndDebug() {
    assertThat(cavity("").status()).isEqualTo(2);
    assertThat(cavity("--help").succeeded().out())
        .containsSubsequence(
            "Fit and use a model:\n  fit",
            "predict",
            "Check a model:\n  evaluate",
            "Research:\n  reproduce");
    assertThat(cavity("predict --help").succeeded().out()).contains("cavity predict pima.cavity");
    cavity("fitt x").assertFailed(2, "Did you mean", "fit");
    assertThat(cavity("fit absent.csv --debug").err()).contains("\tat io.cavity");
  }

  @Test
  void theNumberOfThreadsChangesNoByte() {
    String command = "fit datasets/pima-768.csv --test datasets/pima-768.csv --json --threads ";
    assertThat(cavity(command + "3").succeeded()).isEqualTo(cavity(command + "1"));
  }

  @Test
  void theProgressBarWaitsThenDrawsThenClears() {
    StringWriter early = new StringWriter();
    new DelayedBar(new PrintWriter(early), Duration.ofHours(1)).update("Tuning", 0.5);
    assertThat(early.toString()).isEmpty();

    StringWriter late = new StringWriter();
    DelayedBar bar = new DelayedBar(new PrintWriter(late), Duration.ZERO);
    bar.update("Tuning", 0.5);
    bar.update("Tuning", 0.75);
    bar.clear();
    assertThat(late.toString())
        .contains("Tuning", "75%")
        .containsPattern("/ 0:\\d\\d:\\d\\d")
        .endsWith(" \r")
        .doesNotContain("\n");
  }
}
