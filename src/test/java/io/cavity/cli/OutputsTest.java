package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static io.cavity.cli.Run.typing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.io.Claim;
import io.cavity.io.Json;
import io.cavity.model.Classifier;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command loses a file that a user has worked for. */
class OutputsTest {
  @TempDir Path folder;
  private Path table;
  private Path model;
  private Path answers;

  @BeforeEach
  void makeOneOfEachKind() throws IOException {
    table =
        Files.write(
            folder.resolve("iris.csv"),
            Files.readAllLines(Path.of("datasets/iris.csv")).subList(0, 61));
    model = folder.resolve("old.cavity");
    answers = folder.resolve("iris.labels.csv");
    cavity("fit %s --tune none --out %s", table, model).succeeded();
    label("a\nb\n", "").succeeded();
  }

  private Run label(String typed, String more, Object... values) {
    return typing(
        typed,
        "label %s --tune none --ignore CLASS --label kind" + more,
        Stream.concat(Stream.of(table), Stream.of(values)).toArray());
  }

  /** The file under another name. */
  private Path alias(Path file, Random random) throws IOException {
    Path other = folder.resolve("alias" + random.nextInt(1 << 30));
    return switch (random.nextInt(4)) {
      case 0 -> Files.createSymbolicLink(other, file);
      case 1 -> Files.createLink(other, file);
      case 2 -> Files.createDirectory(other).resolve("..").resolve(file.getFileName());
      default -> file;
    };
  }

  @Test
  void noCommandReplacesAnInputOrWorkOfAnotherKind() throws IOException {
    List<String> results =
        List.of(
            "fit T --report",
            "predict M T --out",
            "query T --out",
            "query M T --out",
            "evaluate T --report",
            "compare T --report",
            "learning-curve T --report",
            "label T --labels L --export");
    Map<Path, List<String>> refused =
        Map.of(
            table,
                Stream.concat(
                        results.stream(),
                        Stream.of(
                            "fit T --out",
                            "update M T --out",
                            "label T --labels",
                            "reproduce crabs --data D --report"))
                    .toList(),
            model,
                Stream.concat(
                        results.stream(),
                        Stream.of("label T --labels", "theory curve --alpha 1 --report"))
                    .toList(),
            answers,
                Stream.concat(results.stream(), Stream.of("fit T --out", "update M T --out"))
                    .toList());
    Random random = new Random(1);
    for (Path file : List.of(table, model, answers)) {
      byte[] before = Files.readAllBytes(file);
      for (String command : refused.get(file)) {
        Map<String, Path> paths =
            Map.of(
                "T", alias(table, random), "M", model, "D", folder, "L", folder.resolve("new.csv"));
        Stream<Path> values =
            Stream.of(command.split(" ")).filter(paths::containsKey).map(paths::get);
        cavity(
                command.replaceAll("\\b[TMDL]\\b", "%s") + " %s",
                Stream.concat(values, Stream.of(alias(file, random))).toArray())
            .assertFailed(2, "would overwrite");
        assertThat(file).as(command).hasBinaryContent(before);
      }
    }
  }

  @Test
  void aNameThatPromisesAnotherFormatIsRefused() {
    cavity("predict %s %s --out %s", model, table, folder.resolve("o.XLSX"))
        .assertFailed(2, "does not write this as a .XLSX");
    cavity("predict %s %s", model, model).assertFailed(2, "is a Cavity model");
  }

  @Test
  void aFileThatIsBeingRewrittenIsRefusedToOthersAndNoticesThem() throws IOException {
    try (Claim first = Claim.of(model)) {
      cavity("update %s %s", model, table).assertFailed(2, "Another command is changing");
      cavity("fit %s --tune none --variance 2 --out %s", table, model).succeeded();
      assertThatThrownBy(() -> first.write(out -> out.write("stale")))
          .hasMessageContaining("Something else has changed");
    }
    assertThat(Classifier.load(model).hyperparameters().variance()).isEqualTo(2);
    assertThat(cavity("update %s %s --json", model, table).json().get("rows").integer())
        .isEqualTo(120);
    assertThat(folder).isDirectoryNotContaining("glob:**.cavity-*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"q\n", "s\nq\n", "a\nu\nq\n", "a\ns\nb\nu\nu\nu\n"})
  void labelKeepsOlderResultsUntilALabelChanges(String typed) throws IOException {
    Path export = Files.copy(table, folder.resolve("export.csv"));
    byte[] before = Files.readAllBytes(model);
    for (Path file : List.of(answers, folder.resolve("fresh.csv"))) {
      assertThat(
              label(typed, " --labels %s --out %s --export %s --force", file, model, export)
                  .succeeded()
                  .out())
          .contains("as it was");
      assertThat(model).hasBinaryContent(before);
      assertThat(export).hasSameBinaryContentAs(table);
    }
    label("a\n", " --out %s --export %s --force", model, export).succeeded();
    assertThat(Classifier.load(model).selfAssessment().rows()).isEqualTo(3);
    assertThat(Files.readAllLines(export)).hasSize(4).first().asString().doesNotContain("class");
  }

  @Test
  void aColumnAddedToTheAnswersStays() throws IOException {
    List<String> lines = Files.readAllLines(answers);
    Files.write(
        answers,
        List.of("notes," + lines.get(0), "\"blurred, ask\"," + lines.get(1), "," + lines.get(2)));
    label("u\nu\n", "").succeeded();
    assertThat(answers).content().contains("blurred, ask");
    label("a\nb\na\n", "").succeeded();
    Table saved = Tables.read(answers);
    assertThat(IntStream.range(0, saved.rowCount()).mapToObj(row -> saved.text(row, "notes")))
        .containsExactly("blurred, ask", "", "");
  }

  @Test
  void answersOnAnotherPoolWithTheSameIdsAreNoticed() throws IOException {
    Path pool = Files.writeString(folder.resolve("pool.csv"), "id,x\nA,1\nB,2\nC,4\n");
    typing("p\nr\n", "label %s --id id --tune none", pool).succeeded();
    Files.writeString(pool, "id,x\nA,7\nB,8\nC,3\n");
    for (String typed : List.of("s\n", "")) {
      assertThat(typing(typed, "label %s --id id --tune none", pool).err())
          .contains("has other cells");
    }
  }

  @Test
  void controlCharactersDoNotReachTheTerminal() throws IOException {
    Path odd =
        Files.writeString(folder.resolve("odd.csv"), "id,x,y\nz\033[2Ja,1,p\033c\nb\233,2,q\n");
    cavity("fit %s --id id --tune none --out %s", odd, model).succeeded();
    Run run = cavity("predict %s %s --id id", model, odd).succeeded();
    assertThat(run.out()).doesNotContain("\033", "\233").contains("\\u001b[2Ja");
    assertThat(run.err()).contains("spelt out");
    assertThat(
            cavity("predict %s %s --id id --json", model, odd)
                .json()
                .get("rows")
                .items()
                .get(1)
                .get("id")
                .text())
        .isEqualTo("b\233");
  }

  @Test
  void theTestTablesWarningsReachJsonAndTheReport() throws IOException {
    Path test =
        Files.writeString(
            folder.resolve("test.csv"), Files.readString(table).replaceFirst("5\\.1", ""));
    Path report = folder.resolve("report.html");
    Json json =
        cavity("fit %s --tune none --test %s --json --report %s", table, test, report).json();
    assertThat(json.get("warnings").items(Json::text))
        .anyMatch(text -> text.contains("1 missing cell"));
    assertThat(report).content().contains("1 missing cell");
  }
}
