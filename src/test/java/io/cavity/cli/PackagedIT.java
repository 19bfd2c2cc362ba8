package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The launcher, the runnable jar and the examples, as processes. */
@DisabledOnOs(OS.WINDOWS)
class PackagedIT {
  private static final String FIT = "fit \"$ROOT\"/datasets/pima-train.csv ";

  @TempDir Path folder;

  /** Runs in an empty folder, with the repository in $ROOT and its launcher on the path. */
  private Run shell(String script) throws IOException, InterruptedException {
    String root = Path.of("").toAbsolutePath().toString();
    String home = System.getProperty("java.home");
    ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script).directory(folder.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "ROOT",
                root,
                "JAVA_HOME",
                home,
                "PATH",
                root + ":" + home + "/bin:" + System.getenv("PATH")));
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    int status = builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start().waitFor();
    return new Run(status, Files.readString(out), Files.readString(err));
  }

  @Test
  void theMainJobRunsFromAnyFolderAndThroughAPipe() throws Exception {
    assertThat(shell("cavity " + FIT + "--out pima.cavity").succeeded().out())
        .contains("log evidence");
    Run piped =
        shell("gzip <\"$ROOT\"/datasets/pima-test.csv | cavity predict pima.cavity -").succeeded();
    assertThat(piped.out()).hasLineCount(333);
    assertThat(piped.err()).isEmpty();
  }

  @Test
  @Tag("slow")
  void aGermanLocaleGivesTheSameBytes() throws Exception {
    String quick = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1";
    String german = " -Duser.language=de -Duser.country=DE -Dfile.encoding=ISO-8859-1";
    String job =
        "java %1$s -jar \"$ROOT\"/target/cavity.jar "
            + FIT
            + "--out m; cat m; java %1$s -jar \"$ROOT\"/target/cavity.jar predict m \"$ROOT\"/datasets/pima-test.csv";
    assertThat(shell(job.replace("%1$s", quick + german)).succeeded())
        .isEqualTo(shell(job.replace("%1$s", quick)));
  }

  @Test
  @Tag("slow")
  void ejmlTakesOverWithOneNoticeWhereOpenBlasWillNotLoad() throws Exception {
    String broken = "CAVITY_JAVA_OPTS=-Dorg.bytedeco.javacpp.platform=none cavity " + FIT;
    Run run = shell(broken + "--json");
    Json expected = shell("cavity " + FIT + "--json").json();
    assertThat(run.json().get("backend").text()).isEqualTo("ejml");
    assertThat(run.json().get("log_evidence").number())
        .isCloseTo(expected.get("log_evidence").number(), within(1e-6));
    assertThat(run.err()).hasLineCount(1).contains("EJML");
    shell(broken + "--backend openblas").assertFailed(2, "--backend ejml");
  }

  @Test
  @Tag("slow")
  void aTableTooLargeIsRefusedOnASmallHeap() throws Exception {
    shell(
            "awk 'BEGIN { print \"x,z,y\"; for (i = 0; i < 300000; i++) print sin(i) \",\" cos(i) \",\" i % 2 }' >big.csv;"
                + " CAVITY_JAVA_OPTS=-Xmx128m cavity fit big.csv --method tap")
        .assertFailed(2, "GB", "sparse");
  }

  @Test
  @Tag("slow")
  void predictStreamsMoreRowsThanTheHeapCouldHold() throws Exception {
    Run run =
        shell(
            "printf 'x,z,y\\n1,2,a\\n2,0,a\\n3,1,b\\n' | cavity fit - --out m >/dev/null;"
                + " awk 'BEGIN { print \"x,z\"; for (i = 0; i < 2000000; i++) print sin(i) \",\" cos(i) }'"
                + " | CAVITY_JAVA_OPTS=-Xmx32m cavity predict m - | tail -n 1");
    assertThat(run.succeeded().out()).startsWith("2000000,");
  }

  @Test
  @Tag("slow")
  void onlineLearningStreamsMoreRowsThanTheHeapCouldHold() throws Exception {
    Json fit =
        shell(
                "awk 'BEGIN { print \"x,z,y\"; for (i = 0; i < 1500000; i++) print sin(i) \",\" cos(7*i) \",\" (sin(i) > cos(7*i)) }'"
                    + " | CAVITY_JAVA_OPTS=-Xmx40m cavity fit - --method online --basis 12 --first-rows 200 --json")
            .json();
    assertThat(fit.get("running").get("rows").integer()).isEqualTo(1_500_000);
    assertThat(fit.get("running").get("error_rate").number()).isLessThan(0.02);
  }

  @Test
  @Tag("slow")
  void theExamplePlugInWorksByNameInTuningAndInModelFiles() throws Exception {
    shell("\"$ROOT\"/examples/kernel-plugin/build").succeeded();
    String with = "CAVITY_CLASSPATH=\"$ROOT\"/target/cauchy.jar cavity ";
    String predict = "predict m \"$ROOT\"/datasets/pima-test.csv";
    Json fit =
        shell(with + FIT + "--kernel cauchy --test \"$ROOT\"/datasets/pima-test.csv --out m --json")
            .json();
    assertThat(fit.get("tuning").get("status").get("length_scale").text()).isEqualTo("tuned");
    assertThat(fit.get("test").get("log_loss").number()).isLessThan(0.46);
    assertThat(shell(with + predict).succeeded().out()).hasLineCount(333);
    shell("cavity " + predict).assertFailed(2, "'cauchy'", "class path");
  }

  @Test
  void theQuickStartRuns() throws Exception {
    assertThat(
            shell(
                    "cd \"$ROOT\"; java -cp target/cavity.jar examples/quick-start/src/example/QuickStart.java")
                .succeeded()
                .out())
        .contains("leave-one-out error rate 0.2", "Yes, p(Yes) = 0.");
  }
}
