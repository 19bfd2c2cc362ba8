package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static io.cavity.cli.Run.typing;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.io.JsonText;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which files an output may replace, and what its name promises. */
class ReplacingTest {
  private static final String ROWS =
      "who,x,y\na,1,not so\nb,2,not so\nc,3,very good\nd,4,very good\n";

  @TempDir Path folder;
  private Path table;
  private Path model;

  @BeforeEach
  void fit() throws IOException {
    table = write("table.csv", ROWS);
    model = folder.resolve("m.cavity");
    run("fit T --id who --tune none --out", model).succeeded();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** T is the table and M the model. The file comes last. */
  private Run run(String words, Path file) {
    Object[] values =
        Stream.concat(
                Stream.of(words.split(" "))
                    .filter(word -> word.matches("[TM]"))
                    .map(word -> word.equals("T") ? table : model),
                Stream.of(file))
            .toArray();
    return cavity(words.replaceAll("\\b[TM]\\b", "%s") + " %s", values);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "predict M T --out",
        "predict M T --keep x --columns x,predicted --out",
        "query M T --out",
        "fit T --id who --tune none --rows",
        "score M T --rows",
        "evaluate T --id who --tune none --folds 2 --rows",
        "fit T --id who --tune none --out",
        "update M T --out",
        "explain M --report"
      })
  void aForeignFileGivesWayOnlyToForce(String command) throws IOException {
    for (String text :
        List.of(
            ROWS,
            "gene,predicted,p_value\nA,1,0.3\n",
            "row,score\n1,7\n",
            "{\"rows\":[{\"x\":1,\"y\":2}]}",
            "{\"rows\":[],\"settings\":1}",
            "[{\"x\":1}]",
            "PAR1\0\0",
            "\"my notes\n")) {
      Path file = write("data.txt", text);
      run(command, file).assertFailed(2, "would overwrite", "--force");
      assertThat(file).hasContent(text);
    }
    Path file = write("data.txt", ROWS);
    run(command.replaceFirst(" ", " --force "), file).succeeded();
    assertThat(file).content().isNotEqualTo(ROWS);
    run(command, file).succeeded();
    run(command, write("empty.txt", "")).succeeded();
    run(command.replaceFirst(" ", " --force "), command.contains("T") ? table : model)
        .assertFailed(2, "would overwrite an input");
  }

  @ParameterizedTest
  @ValueSource(strings = {"o.csv", "o.tsv", "o.json", "o.jsonl", "o.parquet"})
  void eachFormatIsKnownAgainByItsColumns(String name) throws IOException {
    Path file = folder.resolve(name);
    for (String command :
        List.of(
            "predict M T --id who --keep x --interval 0.9 --out",
            "score M T --rows",
            "predict M T --columns predicted --out",
            "predict M T --out")) {
      run(command, file).succeeded();
    }
    String few = "predict M T --keep x,who --columns WHO,x --out";
    run(few, file).succeeded();
    run(few, file).succeeded();
    byte[] before = Files.readAllBytes(file);
    run("predict M T --out", file).assertFailed(2, "would overwrite");
    run("predict M T --keep who --columns who --out", file).assertFailed(2, "would overwrite");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void aTableIsRefusedBeforeTheModelIsWritten() throws IOException {
    Path fresh = folder.resolve("fresh.cavity");
    cavity("fit %s --out %s --rows %s", table, fresh, write("other.csv", ROWS))
        .assertFailed(2, "--rows");
    assertThat(fresh).doesNotExist();
  }

  @Test
  void forceSparesAModelAndThePartsOfAnInputFolder() throws IOException {
    Path copy = Files.copy(model, folder.resolve("copy"));
    run("predict M T --force --out", copy).assertFailed(2, "would overwrite a model");
    Path part = Files.createDirectories(folder.resolve("set/site=a")).resolve("0.parquet");
    run("predict M T --keep x --out", part).succeeded();
    cavity("predict %s %s --force --out %s", model, folder.resolve("set"), part)
        .assertFailed(2, "would overwrite an input");
  }

  @Test
  void aNameGetsTheFormatThatItPromises() throws IOException {
    String printed = cavity("predict %s %s", model, table).out();
    run("predict M T --out", folder.resolve("o.TSV")).succeeded();
    assertThat(folder.resolve("o.TSV")).hasContent(printed.replace(',', '\t'));

    run("predict M T --out", folder.resolve("o.Json")).succeeded();
    assertThat(folder.resolve("o.Json"))
        .hasContent(cavity("predict %s %s --json", model, table).out());

    run("predict M T --json --out", folder.resolve("o.ndjson")).succeeded();
    assertThat(Files.readAllLines(folder.resolve("o.ndjson")))
        .extracting(line -> JsonText.read(line).get("predicted").text())
        .containsExactly("not so", "not so", "very good", "very good");

    run("score M T --rows", folder.resolve("rows.json")).succeeded();
    assertThat(JsonText.read(Files.readString(folder.resolve("rows.json"))).get("rows").items())
        .extracting(row -> row.get("id").text())
        .containsExactly("a", "b", "c", "d");
  }

  @Test
  void aPromiseThatCannotBeKeptIsRefused() {
    Run both = run("predict M T --json --out", folder.resolve("o.csv"));
    assertThat(both.printedJson().get("error").get("message").text()).contains("asks for CSV");
    for (String command :
        List.of(
            "predict M T --out o.html",
            "predict M T --out o.csv.gz",
            "fit T --out o.csv",
            "fit T --report o.json",
            "label T --labels o.json")) {
      int last = command.lastIndexOf(' ');
      run(command.substring(0, last), folder.resolve(command.substring(last + 1)))
          .assertFailed(2, "does not write this as");
    }
    assertThat(folder).isDirectoryNotContaining("glob:**/o.*");
  }

  @ParameterizedTest
  @ValueSource(strings = {"e.csv", "e.parquet"})
  void onlyAResumedLabelReplacesAnExport(String name) throws IOException {
    Path pool = write("pool.csv", "x,y\n1,w\n2,\n3,\n5,\n8,\n");
    Path export = folder.resolve(name);
    String label = "label %s --tune none --export %s";
    for (String typed : List.of("q\n", "v\n", "u\nv\nw\n")) {
      typing(typed, label, pool, export).succeeded();
    }
    assertThat(Tables.read(export).rowCount()).isEqualTo(3);

    typing("v\n", label, pool, table).assertFailed(2, "would overwrite");
    assertThat(table).hasContent(ROWS);
    Files.delete(folder.resolve("pool.labels.csv"));
    typing("v\n", label, pool, export).assertFailed(2, "would overwrite");
    assertThat(Tables.read(export).rowCount()).isEqualTo(3);
    typing("v\n", label + " --force", pool, export).succeeded();
    assertThat(Tables.read(export).rowCount()).isEqualTo(2);
  }
}
