package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.inference.Method;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.table.Tables;
import io.cavity.tuning.Criterion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Full disks, signals and closed pipes, met by real processes. */
@EnabledOnOs(OS.LINUX)
@Timeout(300)
@Tag("slow")
class MishapsIT {
  private static final Path TRAIN = Path.of("datasets/pima-train.csv").toAbsolutePath();
  private static final String UPDATE = "\"$CAVITY\" update model \"$MORE\"";
  private static final int ROWS = 200;
  private static final int MORE_ROWS = 332;

  @TempDir Path folder;
  @TempDir Path logs;
  private Path model;

  /** An online model, whose file is large enough to take a while to write. */
  @BeforeEach
  void saveAModel() {
    model = folder.resolve("model");
    Trainer.defaults()
        .method(Method.ONLINE)
        .tune(Criterion.NONE)
        .basis(2 * ROWS)
        .fit(Tables.read(TRAIN))
        .save(model);
  }

  @Test
  void aFullDiskUnderStandardOutputIsOneClearLine() throws Exception {
    for (String command : List.of("predict model \"$TRAIN\"", "show model")) {
      Run run = finish(start("\"$CAVITY\" " + command + " >/dev/full"));
      run.assertFailed(1, "Cannot write the output", "No space left");
      assertThat(run.err()).hasLineCount(1);
    }
  }

  @Test
  void aFullDiskLeavesTheOldModelAndNoDraft() throws Exception {
    byte[] before = Files.readAllBytes(model);
    Run run = finish(start("\"$CAVITY\" --version >/dev/null; ulimit -f 64; " + UPDATE));
    run.assertFailed(1, "Cannot write model", "left as it was");
    assertThat(run.err()).hasLineCount(1);
    assertThat(model).hasBinaryContent(before);
    assertThat(drafts()).isEmpty();
  }

  @Test
  void aKillDuringTheSaveLeavesAWholeModel() throws Exception {
    Process update = updateUntilItSaves();
    update.destroyForcibly().waitFor();
    assertThat(Classifier.load(model).selfAssessment().rows()).isIn(ROWS, ROWS + MORE_ROWS);
  }

  @Test
  void aTerminationDuringTheSaveLeavesAWholeModelAndNoDraft() throws Exception {
    Process update = updateUntilItSaves();
    update.destroy();
    assertThat(finish(update).err()).doesNotContain("Exception");
    assertThat(Classifier.load(model).selfAssessment().rows()).isIn(ROWS, ROWS + MORE_ROWS);
    assertThat(drafts()).isEmpty();
  }

  @Test
  void aProgramCanSaveFromItsShutdownHook() throws Exception {
    byte[] before = Files.readAllBytes(model);
    String classes = Path.of("target/test-classes").toAbsolutePath().toString();
    String java = "\"$JAVA_HOME\"/bin/java -cp \"${CAVITY%/*}/target/cavity.jar:" + classes + "\" ";
    Run run = finish(start(java + "'" + SavesAtExit.class.getName() + "'")).succeeded();
    assertThat(folder.resolve("copy")).as(run.err()).hasBinaryContent(before);
  }

  static final class SavesAtExit {
    private SavesAtExit() {}

    public static void main(String[] args) {
      Classifier loaded = Classifier.load(Path.of("model"));
      Runtime.getRuntime().addShutdownHook(new Thread(() -> loaded.save(Path.of("copy"))));
    }
  }

  /** The input has no end, so only the closed pipe can stop the command. */
  @ParameterizedTest
  @ValueSource(strings = {"", "--json", "--out /dev/stdout"})
  void aClosedPipeEndsPredictInSilence(String options) throws Exception {
    Run run =
        finish(
            start(
                "{ head -n 1 \"$TRAIN\"; yes \"$(tail -n 1 \"$TRAIN\")\"; } 2>/dev/null"
                    + " | \"$CAVITY\" predict model - "
                    + options
                    + " | head -n 1"));
    assertThat(run.succeeded().out()).hasLineCount(1).containsPattern("^(row,|\\{\"rows)");
    assertThat(run.err()).isEmpty();
  }

  private Process updateUntilItSaves() throws IOException, InterruptedException {
    Process update = start("exec " + UPDATE);
    while (drafts().stream().noneMatch(file -> file.toString().endsWith(".part"))) {
      assertThat(update.isAlive()).as("the update is running, and has yet to save").isTrue();
      Thread.sleep(1);
    }
    return update;
  }

  private List<Path> drafts() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> !file.equals(model)).toList();
    }
  }

  private Process start(String script) throws IOException {
    ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
    builder.environment().put("CAVITY", Path.of("cavity").toAbsolutePath().toString());
    builder.environment().put("TRAIN", TRAIN.toString());
    builder.environment().put("MORE", TRAIN.resolveSibling("pima-test.csv").toString());
    builder.environment().put("CAVITY_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    return builder
        .redirectOutput(logs.resolve("out").toFile())
        .redirectError(logs.resolve("err").toFile())
        .start();
  }

  private Run finish(Process process) throws IOException, InterruptedException {
    int status = process.waitFor();
    return new Run(
        status, Files.readString(logs.resolve("out")), Files.readString(logs.resolve("err")));
  }

  @Test
  void redirectionsLoseNothing() throws Exception {
    Files.copy(TRAIN, folder.resolve("in.csv"));
    for (String command :
        List.of(
            "fit - --out in.csv <in.csv",
            "predict model - --out in.csv <in.csv",
            "predict model in.csv >>in.csv")) {
      finish(start("\"$CAVITY\" " + command)).assertFailed(2, "an input");
      assertThat(folder.resolve("in.csv")).hasSameBinaryContentAs(TRAIN);
    }
    finish(
            start(
                "echo first >log; \"$CAVITY\" predict model in.csv --out /dev/stdout >>log; \"$CAVITY\" predict model in.csv --out /dev/fd/3 3>>log"))
        .succeeded();
    assertThat(Files.readAllLines(folder.resolve("log")))
        .hasSize(1 + 2 * (ROWS + 1))
        .startsWith("first");
  }

  @Test
  void ofTwoUpdatesAtOnceTheSecondIsRefused() throws Exception {
    // Opening the pipe for writing waits until the first update reads it, and so holds its claim.
    Run run =
        finish(
            start(
                "mkfifo pipe; \"$CAVITY\" update model pipe >/dev/null & exec 4>pipe; "
                    + UPDATE
                    + " || status=$?; cat \"$MORE\" >&4; exec 4>&-; wait; exit $status"));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("Another command is changing");
    assertThat(Classifier.load(model).selfAssessment().rows()).isEqualTo(ROWS + MORE_ROWS);
  }

  @Test
  void theLauncherTakesAnAbsentLocaleAndAnotherCollector() throws Exception {
    String name = "\"$(printf 'gr\\303\\266sse.csv')\"";
    String run =
        "env -u LC_ALL -u LC_CTYPE LANG=xx_XX.UTF-8 CAVITY_JAVA_OPTS=-XX:+UseG1GC \"$CAVITY\" predict model ";
    assertThat(finish(start("cp \"$TRAIN\" " + name + "; " + run + name + "; rm " + name)).out())
        .hasLineCount(ROWS + 1);
  }
}
