package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static io.cavity.cli.Run.typing;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The online method, update, query, label and learning-curve. */
class LearningTest {
  private static final String TRAIN = "datasets/pima-train.csv";
  private static final String TEST = "datasets/pima-test.csv";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path fitted(String options) {
    Path model = folder.resolve("model");
    cavity("fit " + TRAIN + " --out %s " + options, model).succeeded();
    return model;
  }

  @Test
  void anOnlineFitHasARunningErrorInPlaceOfLeaveOneOut() {
    Path report = folder.resolve("report.html");
    Json fit =
        cavity("fit " + TRAIN + " --method online --basis 50 --json --report %s", report).json();
    assertThat(fit.find("loo")).isEmpty();
    assertThat(fit.get("basis").integer()).isEqualTo(50);
    assertThat(fit.get("running").get("error_rate").number()).isBetween(0.2, 0.35);
    assertThat(report).content().contains("Running error");
    assertThat(
            cavity(
                    "compare "
                        + TRAIN
                        + " --methods tap,online --kernels rbf --basis 50 --report %s",
                    report)
                .succeeded()
                .out())
        .contains("LOO errors", "running errors");
    assertThat(cavity("evaluate " + TRAIN + " --method online --folds 3").succeeded().out())
        .contains("no leave-one-out");
  }

  @Test
  void optionsThatDoNotApplyAreErrors() {
    cavity("fit " + TRAIN + " --method tap --basis 9").assertFailed(2, "--basis");
    cavity("compare " + TRAIN + " --basis 9").assertFailed(2, "--basis");
    cavity("fit " + TRAIN + " --first-rows 9").assertFailed(2, "--first-rows");
    cavity("fit " + TRAIN + " --method online --exact-loo").assertFailed(2, "--exact-loo");
    Path model = fitted("--method online");
    cavity("update %s " + TEST + " --retune", model).assertFailed(2, "--retune", "does not keep");
    cavity("query %s " + TEST + " --kernel rbf", model).assertFailed(2, "--kernel", "saved model");
    cavity("query %s " + TEST + " --count 0", model).assertFailed(2, "--count");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap", "online"})
  void anUpdateThatFailsLeavesTheModelWhole(String method) throws IOException {
    Path model = fitted("--method " + method);
    byte[] before = Files.readAllBytes(model);
    String rows = Files.readString(Path.of(TEST));
    cavity("update %s %s", model, file("bad.csv", rows + "1,oops,1,1,1,1,1,No\n"))
        .assertFailed(2, "line 334", "oops");
    cavity("update %s %s", model, file("bare.csv", rows.replaceAll(",[^,\n]*\n", "\n")))
        .assertFailed(2, "type");
    cavity("update %s %s", model, file("blank.csv", rows.replaceAll("\"?(No|Yes)\"?\n", "\n")))
        .assertFailed(2, "nothing to add");
    assertThat(model).hasBinaryContent(before);
    assertThat(cavity("update %s " + TEST + " --json", model).json().get("rows").integer())
        .isEqualTo(532);
    assertThat(cavity("show %s --json", model).json().get("rows").integer()).isEqualTo(532);
  }

  @Test
  void queryWritesThePredictedColumnsAndAScore() {
    Path model = fitted("--tune none");
    List<String> lines =
        cavity("query %s " + TEST + " --count 3", model).succeeded().out().lines().toList();
    assertThat(lines)
        .hasSize(4)
        .startsWith("row,predicted,p_No,p_Yes,field_mean,field_variance,score");
    List<String> all = cavity("predict %s " + TEST, model).out().lines().toList();
    String[] best = lines.get(1).split(",", -1);
    assertThat(all.get(Integer.parseInt(best[0])))
        .startsWith(best[0] + "," + best[1] + "," + best[2].substring(0, 10));
    assertThat(cavity("query %s " + TRAIN + " --json", model).json().get("rows").items()).isEmpty();
  }

  @Test
  void queryWorksFromNoLabelsThenOneClassThenANewOne() throws IOException {
    Path pool = file("pool.csv", "name,x,note\nann,1,0\nbo,2,0\ncy,5,1\ndi,9,1\n");
    assertThat(cavity("query %s --id name --count 4", pool).succeeded().out())
        .hasLineCount(5)
        .startsWith("name,predicted,");
    String labelled = "name,x,kind\n";
    List<String> answers = List.of("ann,1,a\n", "di,9,b\n", "cy,5,c\n", "");
    for (int known = 0; known < 4; known++) {
      String out =
          cavity("query %s %s --id name --count 4", file("known.csv", labelled), pool)
              .succeeded()
              .out();
      assertThat(out).hasLineCount(5 - known).contains("\nbo,");
      labelled += answers.get(known);
    }
  }

  @Test
  void labelSavesEveryAnswerAndResumesEvenAfterThePoolIsSorted() throws IOException {
    Path pool = file("pool.csv", "x\n1\n2\n3\n4\n5\n6\n");
    Path model = folder.resolve("model");
    Path table = folder.resolve("table.csv");
    Run first =
        typing(
            "undo\n\nlow\nNA\nslip\nu\n=s\nskip\nLOW\n==1+1\n",
            "label %s --out %s --export %s",
            pool,
            model,
            table);
    assertThat(first.succeeded().out())
        .contains(
            "No labels yet", "nothing to undo", "no label", "Took back", "leave-one-out error");
    Path answers = folder.resolve("pool.labels.csv");
    assertThat(Files.readAllLines(answers).stream().map(line -> line.split(",", -1)[1]))
        .containsExactly("label", "low", "s", "", "low", "'=1+1");
    assertThat(cavity("show %s --json", model).json().get("classes").items(Json::text))
        .containsExactly("=1+1", "low", "s");
    assertThat(cavity("update %s %s --json", model, table).json().get("classes").items())
        .hasSize(3);

    List<String> before = Files.readAllLines(table);
    file("pool.csv", "x\n6\n5\n4\n3\n2\n1\n");
    assertThat(typing("low\nq\n", "label %s --export %s", pool, table).succeeded().out())
        .contains("Resuming after 5 answers", "No row is left");
    assertThat(Files.readAllLines(table)).hasSize(6).containsAll(before);
    file("pool.csv", "x\n60\n50\n40\n30\n20\n10\n");
    cavity("label %s", pool).assertFailed(2, "pool.labels.csv, line 2", "changed");
    cavity("label %s --labels %s", pool, table).assertFailed(2, "not a file of answers");
    cavity("label %s --labels %s", pool, pool).assertFailed(2, "overwrite");
  }

  @Test
  void aModelOfOneClassCanBeShownQueriedAndUpdated() throws IOException {
    Path pool = file("pool.csv", "x\n1\n2\n3\n4\n");
    Path model = folder.resolve("model");
    typing("", "label %s --out %s", pool, model).succeeded();
    assertThat(model).doesNotExist();
    typing("skip\n", "label %s --out %s", pool, model).succeeded();
    assertThat(model).doesNotExist();
    typing("a\n", "label %s --out %s", pool, model).succeeded();
    assertThat(cavity("show %s", model).succeeded().out())
        .contains("untuned")
        .doesNotContain("NaN");
    assertThat(cavity("query %s %s --count 9", model, pool).succeeded().out()).hasLineCount(4);
    assertThat(
            cavity("update %s %s --json", model, file("new.csv", "x,label\n9,b\n"))
                .json()
                .get("classes")
                .items(Json::text))
        .containsExactly("a", "b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"skip\n", "skip\nundo\n"})
  void answersWithoutALabelSpareAnEarlierModelAndExport(String input) throws IOException {
    Path pool = file("pool.csv", "x\n1\n2\n3\n4\n");
    Path model = file("model", "an earlier model");
    Path table = file("table.csv", "an earlier export");
    typing(input, "label %s --out %s --export %s --force", pool, model, table).succeeded();
    assertThat(folder.resolve("pool.labels.csv")).exists();
    assertThat(model).hasContent("an earlier model");
    assertThat(table).hasContent("an earlier export");
  }

  @Test
  void aDeclaredIdFindsItsAnswerInAnEditedPool() throws IOException {
    Path pool = file("pool.csv", "name,x\nann,1\nbo,2\n");
    typing("S\ns\n", "label %s --id name --label kind", pool).succeeded();
    file("pool.csv", "note,name,x\nhm,bo,2.5\n,ann,1.5\n,cy,3\n");
    assertThat(cavity("label %s --id name --label kind", pool).succeeded().out())
        .contains("after 2 answers", "1 label (S 1)", "name: cy");
    file("pool.csv", "name,x,kind\nann,1,L\nbo,2,L\ncy,3,\n");
    cavity("label %s --id name --label kind", pool).assertFailed(2, "says 'S'", "says 'L'");
  }

  @Test
  void queryUsesEveryColumnAndLabelThatTheUserHas() throws IOException {
    List<String> lines = Files.readAllLines(Path.of(TRAIN));
    String rest = String.join("\n", lines.subList(121, 201)).replaceAll("(?m),[^,]*$", ",");
    Path partly = file("partly.csv", String.join("\n", lines.subList(0, 121)) + "\n" + rest);
    assertThat(cavity("query %s --count 200 --json", partly).json().get("rows").items())
        .hasSize(80)
        .allMatch(row -> row.get("row").integer() > 120);
    assertThat(cavity("query %s --label typ", partly).err()).contains("no column 'typ'");
    String rows = Files.readString(Path.of(TEST)).replaceAll("(?m),[^,\n]*$", "");
    assertThat(
            cavity(
                    "query " + TRAIN + " %s",
                    file("one.csv", String.join("\n", rows.lines().limit(2).toList())))
                .succeeded()
                .out())
        .hasLineCount(2);
    cavity("query " + TRAIN + " %s", file("less.csv", rows.replaceAll("(?m),[^,\n]*$", "")))
        .assertFailed(2, "age");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tap", "online", "sparse"})
  void theSameFileTwiceIsReported(String method) {
    assertThat(
            cavity("update %s " + TRAIN, fitted("--tune none --method " + method))
                .succeeded()
                .err())
        .contains("already had 200 of these 200");
  }

  @Test
  void declaredClassesAreTheOnlyOnesAccepted() throws IOException {
    Path pool = file("pool.csv", "x\n1\n2\n3\n");
    assertThat(typing("maybe\nYES\n", "label %s --classes no,yes", pool).succeeded().out())
        .contains("'maybe' is not one of --classes", "1 label (yes 1)");
  }

  @Test
  void aLearningCurveFallsAndIsTheSameOnAnyNumberOfThreads() {
    String command = "learning-curve datasets/iris.csv --labels 4,30 --seeds 3 ";
    Path plot = folder.resolve("curve.svg");
    Run run = cavity(command + "--json --plot %s", plot);
    List<Json> rows = run.json().get("rows").items();
    assertThat(rows.stream().map(row -> row.get("strategy").text()).distinct())
        .containsExactly("random", "online", "query");
    for (int i = 0; i < 6; i += 2) {
      assertThat(rows.get(i + 1).get("log_loss").number())
          .isLessThan(0.6 * rows.get(i).get("log_loss").number());
      assertThat(rows.get(i).get("standard_error").number()).isPositive();
    }
    assertThat(plot).content().contains("<svg", "query");
    assertThat(cavity(command + "--json --threads 1").out()).isEqualTo(run.out());
    assertThat(cavity(command + "--csv --strategies random").out())
        .hasLineCount(3)
        .startsWith("strategy,labels,error_rate");
    cavity(command + "--strategies random --batch 2").assertFailed(2, "--batch");
    cavity("learning-curve datasets/iris.csv --labels 500")
        .assertFailed(2, "--labels", "labelled rows");
  }
}
