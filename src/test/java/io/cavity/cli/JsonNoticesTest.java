package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.io.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What goes to standard error is also in the JSON, of a run that succeeds or fails. */
class JsonNoticesTest {
  private static final String ROWS = "1,5,a\n2,,a\n3,4,a\n4,1,b\n5,3,a\n6,2,b\n7,1,b\n8,0,b\n";

  @TempDir static Path folder;
  private static Path gaps;
  private static Path model;

  @BeforeAll
  static void fitToATableWithAGap() throws IOException {
    gaps = Files.writeString(folder.resolve("gaps.csv"), "x,y,kind\n" + ROWS + "9,2,\n");
    model = folder.resolve("MODEL");
    cavity("fit %s --tune none --out %s", gaps, model).succeeded();
  }

  private static void assertGivesItsWarnings(Run run) {
    List<String> said =
        run.err()
            .lines()
            .filter(line -> line.startsWith("warning: "))
            .map(line -> line.substring("warning: ".length()))
            .toList();
    Json json = run.printedJson();
    assertThat(json.get("warnings").items(Json::text)).isEqualTo(said);
    assertThat(json.get("notices").items(notice -> notice.get("message").text())).isEqualTo(said);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "predict MODEL GAPS",
        "query MODEL GAPS --count 5",
        "query GAPS GAPS --count 5",
        "query GAPS --count 5",
        "fit GAPS --tune none",
        "update MODEL GAPS --out COPY",
        "evaluate GAPS --folds 2 --tune none",
        "compare GAPS --tune none --test GAPS",
        "learning-curve GAPS --labels 4 --seeds 1 --tune none"
      })
  void aResultComesWithItsWarnings(String command) {
    Run run = run(command + " --json").succeeded();

    assertThat(run.json().get("notices").items(notice -> notice.get("code").text()))
        .contains("missing_cells");
    assertGivesItsWarnings(run);
  }

  @ParameterizedTest
  @CsvSource({
    "fit absent.csv, 2, no_such_file",
    "fit GAPS --no-such-option, 2, usage",
    "no-such-command, 2, usage",
    "fit GAPS --flip 0.9, 2, bad_value",
    "predict MODEL GAPS --out MODEL, 2, would_overwrite",
    "query MODEL GAPS --kernel rbf, 2, unused_setting",
    "fit datasets/pima-train.csv --tune none --max-iterations 1, 3, not_converged"
  })
  void aFailureIsOneObjectAndChangesNothingElse(String command, int status, String code) {
    Run plain = run(command);
    Run run = run(command + " --json");
    assertThat(plain.out()).isEmpty();
    assertThat(run.status()).isEqualTo(plain.status()).isEqualTo(status);
    assertThat(run.out()).hasLineCount(1);
    Json error = run.printedJson().get("error");
    assertThat(run.err()).isEqualTo("error: " + error.get("message").text() + "\n");
    assertThat(error.get("code").text()).isEqualTo(code);
    assertGivesItsWarnings(run);
  }

  @Test
  void aFailureKeepsTheWarningsBeforeIt() {
    Run run = run("fit GAPS --tune none --suspects -1 --json");
    assertThat(run.err()).isEqualTo(run("fit GAPS --tune none --suspects -1").err());
    assertThat(run.printedJson().get("warnings").items()).isNotEmpty();
    assertGivesItsWarnings(run);
  }

  @Test
  void aFailureNamesItsSettingAndItsFile() {
    Json error = run("predict MODEL GAPS --out GAPS --json").printedJson().get("error");
    assertThat(error.get("settings").items(Json::text)).containsExactly("out");
    assertThat(error.get("source").text()).isEqualTo(gaps.toString());
  }

  @Test
  void aCommandWithNothingToWarnOfStillHasTheKeys() {
    assertGivesItsWarnings(run("reproduce crabs --json").succeeded());
  }

  @Test
  void onlyTheOptionAsksForJson() {
    assertThat(run("fit absent.csv --json=false").out()).isEmpty();
    assertThat(run("fit -- --json").out()).isEmpty();
    assertThat(run("fit absent.csv --json=true").out()).startsWith("{\"error\":");
  }

  @Test
  void aResultThatHasGoneOutIsNotFollowedByAnotherObject() throws IOException {
    Run marked =
        run("theory replica --loss hinge --lambda 0.1 --alpha 2 --max-iterations 1 --json");
    assertThat(marked.status()).isEqualTo(3);
    assertThat(marked.printedJson().find("error")).isEmpty();

    String rows = "x,y,kind\n" + ROWS.repeat(5_000) + "oops,1,a\n";
    Run late =
        cavity("predict %s %s --json", model, Files.writeString(folder.resolve("late"), rows));
    assertThat(late.status()).isEqualTo(2);
    assertThat(late.out()).startsWith("{\"rows\":[").doesNotContain("\"error\"");
  }

  @Test
  void aFaultReplacesAResultThatWasNotYetFlushed() {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Main main = new Main();
    CommandLine line = new CommandLine(main).addSubcommand(new Faulty());
    int status =
        main.execute(line, new Console(out, new PrintWriter(err), false), "faulty", "--json");
    Run run = new Run(status, out.toString(), err.toString());
    assertThat(status).isEqualTo(1);
    assertThat(run.err()).startsWith("error: java.lang.IllegalStateException: {oops} 100%\n");
    assertThat(run.printedJson().get("error").get("code").text()).isEqualTo("fault");
  }

  @Command(name = "faulty")
  private static final class Faulty implements Action {
    @Option(names = "--json")
    boolean json;

    @Override
    public void run(Console console) throws IOException {
      console.out().write(json ? "{\"rows\":[" : "");
      throw new IllegalStateException("{oops} 100%");
    }
  }

  private static Run run(String command) {
    Object[] files =
        Stream.of(command.split(" "))
            .filter(word -> word.matches("MODEL|COPY|GAPS"))
            .map(word -> word.equals("GAPS") ? gaps : folder.resolve(word))
            .toArray();
    return cavity(command.replaceAll("MODEL|COPY|GAPS", "%s"), files);
  }
}
