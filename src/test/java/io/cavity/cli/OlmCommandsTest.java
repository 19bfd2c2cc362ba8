package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OlmCommandsTest {
  @TempDir Path folder;

  private static Json first(Run run) {
    return run.json().get("rows").items().get(0);
  }

  @ParameterizedTest
  @CsvSource({
    "olm_phase, phase --gamma %s --mu %s --delta %s, gamma mu Delta",
    "olm_gamma1, thermodynamics --n %s --delta %s, n Delta",
    "olm_frozen, frozen --delta %s, Delta",
    "olm_sample, frozen --delta %s --trials %s, Delta N"
  })
  void matchesEveryReferenceValue(String name, String command, String inputs) {
    Table table = Tables.read(Path.of("src/test/resources/reference", name + ".csv"));
    assertThat(table.rowCount()).isPositive();
    for (int i = 0; i < table.rowCount(); i++) {
      int row = i;
      Json found =
          first(
              cavity(
                  "theory olm " + command + " --json",
                  Arrays.stream(inputs.split(" ")).map(key -> table.text(row, key)).toArray()));
      for (String key : table.columnNames()) {
        double expected = Double.parseDouble(table.text(row, key));
        assertThat(found.get(key.toLowerCase(Locale.ROOT)).number())
            .as(key)
            .isCloseTo(expected, within(1e-7 * Math.max(1, expected)));
      }
    }
  }

  @Test
  void aTablesColumnsAreCountedTogether() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("t.csv"),
            "n,text\n1,The cat\n1.0,the cat\n1,The cat\n1,<b>dog\n2,<b>dog\n2,\n");
    Run last = cavity("theory olm sample %s --json --report %s", file, folder.resolve("r.html"));
    assertThat(first(last).get("distinct").integer()).isEqualTo(2);
    assertThat(last.err()).contains("Left out 1 row", "line 7", "too few");
    assertThat(cavity("theory olm sample %s --columns n,text --spectrum --csv", file).out())
        .endsWith("1,3\n\"n, text\",3,1\n");
    assertThat(first(cavity("theory olm sample %s --words --json", file)).get("n").integer())
        .isEqualTo(10);
    assertThat(
            first(cavity("theory olm sample datasets/iris.csv --json")).get("resolution").number())
        .isCloseTo(Math.log(3), within(1e-12));
  }

  @Test
  void simulationsAreSeededAndIgnoreTheThreads() {
    String command = "theory olm simulate --n 8 --delta 0.5,2 --runs 5 --csv";
    String out = cavity(command).succeeded().out();
    assertThat(out)
        .hasLineCount(5)
        .isEqualTo(cavity(command + " --threads 1").out())
        .isNotEqualTo(cavity(command + " --seed 1").out());
  }

  @Test
  void theReportHasEveryPanel() throws IOException {
    Path report = folder.resolve("olm.html");
    cavity("theory olm figures --report %s", report).succeeded();
    assertThat(Files.readString(report).split("<img", -1)).hasSize(1 + 8);
  }

  @ParameterizedTest
  @CsvSource({
    "phase --gamma 0 --delta 1, --gamma",
    "phase --mu -1 --delta 1, --mu",
    "phase --delta 0, --delta",
    "frozen --delta 1, above 1",
    "thermodynamics --n 0 --delta 1, --n",
    "simulate --n 40 --delta 1 --sampler enumerate, too many",
    "simulate --delta 1 --runs 1, --runs",
    "sample, --delta",
    "sample --delta 1 --trials 0, --trials",
    "sample --delta 1 --words, --words",
    "sample datasets/iris.csv --n 3, --n",
    "sample datasets/iris.csv --columns clas, class"
  })
  void impossibleRequestsAreRefusedByName(String command, String cause) {
    cavity("theory olm " + command).assertFailed(2, cause);
  }
}
