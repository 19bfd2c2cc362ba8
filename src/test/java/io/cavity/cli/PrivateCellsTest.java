package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static io.cavity.cli.Run.typing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import io.cavity.io.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model or a report holds no cell that it does not need, and no folder's name. */
class PrivateCellsTest {
  private static final String PRIVATE = "example\\.org|900-\\d\\d-|secret";

  @TempDir Path folder;
  private Path secret;
  private List<String> lines;
  private Path table;
  private Path model;

  /** With a blank cell and a row without a label, so that there are notices with places. */
  @BeforeEach
  void hideTheTable() throws IOException {
    secret = Files.createDirectory(folder.resolve("secret {project}"));
    lines =
        new ArrayList<>(Files.readAllLines(Path.of("src/test/resources/cases/private-cells.csv")));
    lines.addAll(List.of("x@example.org,900-98-1,,Yes", "z@example.org,900-99-1,50000,"));
    table = Files.write(secret.resolve("people.csv"), lines);
    model = folder.resolve("m.cavity");
  }

  private Json saved() throws IOException {
    return JsonText.read(Files.readString(model)).get("model");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " --group ssn",
        " --method sparse --basis 5",
        " --method sparse --basis 5 --group ssn",
        " --method online"
      })
  void aFitAndItsUpdateKeepNone(String options) throws IOException {
    Path report = folder.resolve("r.html");
    Run fit =
        cavity("fit %s --tune none --out %s --report %s" + options, table, model, report)
            .succeeded();
    assertThat(List.of(fit.out(), Files.readString(model), Files.readString(report)))
        .allSatisfy(text -> assertThat(text).contains("people.csv").doesNotContainPattern(PRIVATE));

    Path more = Files.write(secret.resolve("more.csv"), lines);
    assertThat(cavity("update %s %s", model, more).succeeded().out())
        .doesNotContainPattern(PRIVATE);
    assertThat(model).content().contains("more.csv").doesNotContainPattern(PRIVATE);
    assertThat(cavity("show %s --json", model).succeeded().out()).doesNotContainPattern(PRIVATE);
  }

  @Test
  void onlyAnIdThatWasNamedIsKeptOrHashed() throws IOException {
    String fit = "fit %s --tune none --method online --out %s";
    cavity(fit, table, model).succeeded();
    String before = Files.readString(model);
    Files.write(table, lines.stream().map(line -> line.replace("person", "other")).toList());
    cavity(fit, table, model).succeeded();
    assertThat(model).hasContent(before);

    cavity(fit + " --id email", table, model).succeeded();
    assertThat(model).content().contains("@example.org").doesNotContain("900-");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "evaluate T --tune none --folds 2",
        "compare T --tune none --test T --kernels rbf",
        "compare T --tune none --folds 2 --kernels rbf",
        "learning-curve T --tune none --seeds 2 --labels 4,8",
        "forecast T --tune none",
        "scan T --test T --length-scale 1,2 --variance 1,2",
        "fit T --tune none --test T",
        "score M T",
        "explain M",
        "explain M T"
      })
  void noReportShowsAny(String command) throws IOException {
    cavity("fit %s --tune none --out %s", table, model).succeeded();
    Path report = folder.resolve("r.html");
    List<Path> paths = new ArrayList<>();
    for (String word : command.split(" ", -1)) {
      if (word.matches("[TM]")) {
        paths.add(word.equals("T") ? table : model);
      }
    }
    paths.add(report);
    Run run = cavity(command.replaceAll("\\b[TM]\\b", "%s") + " --report %s", paths.toArray());
    assertThat(run.succeeded().out()).doesNotContainPattern(PRIVATE);
    assertThat(Files.readString(report).replaceAll("base64,[^\"]*", ""))
        .contains("people.csv")
        .doesNotContainPattern(PRIVATE);
  }

  @Test
  void norDoTheModelOfLabelAndSavedPredictions() throws IOException {
    typing("No\n", "label %s --tune none --label y --out %s", table, model).succeeded();
    assertThat(model).content().doesNotContainPattern(PRIVATE);
    Path out = folder.resolve("p.json");
    cavity("predict %s %s --out %s", model, table, out).succeeded();
    assertThat(out).content().contains("people.csv").doesNotContainPattern(PRIVATE);
  }

  @Test
  void anUpdateStillJoinsAKnownGroup() throws IOException {
    List<String> rows =
        IntStream.range(0, 24)
            .mapToObj(i -> "900-10-%s,%s,%s".formatted(i % 9, Math.sin(i), i % 9 < 4 ? "a" : "b"))
            .toList();
    Path first = write("first.csv", rows.subList(0, 7));
    String fit = "fit %s --group ssn --tune none --kernel rbf --scale none --out %s --json";
    cavity(fit, first, model).succeeded();
    Json updated =
        cavity("update %s %s --json", model, write("next.csv", rows.subList(7, 24))).json();
    List<String> codes = saved().get("rows").items(row -> row.get("group").text());
    assertThat(codes.subList(0, 9)).doesNotHaveDuplicates().isEqualTo(codes.subList(9, 18));

    Json whole = cavity(fit, write("all.csv", rows), model).json();
    assertThat(updated.get("loo").get("log_loss").number())
        .isCloseTo(whole.get("loo").get("log_loss").number(), within(1e-5));
  }

  private Path write(String name, List<String> rows) throws IOException {
    return Files.writeString(folder.resolve(name), "ssn,x,y\n" + String.join("\n", rows) + "\n");
  }
}
