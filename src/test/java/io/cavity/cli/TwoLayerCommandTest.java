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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TwoLayerCommandTest {
  private static final Path SCENARIO = Path.of("examples/scenarios/xor-fixed.json");

  @TempDir Path folder;

  private static Table reference(String name) {
    return Tables.read(Path.of("src/test/resources/reference", name + ".csv"));
  }

  private static void assertMatches(Run run, Table table, int row) {
    Json found = run.json().get("rows").items().get(0);
    for (String key : table.columnNames().subList(1, table.columnNames().size())) {
      assertThat(found.get(key).number())
          .as(key)
          .isCloseTo(Double.parseDouble(table.text(row, key)), within(1e-5));
    }
  }

  @Test
  void matchesEveryReferenceValue() {
    Table one = reference("spiked_k1");
    for (int row = 0; row < one.rowCount(); row++) {
      assertMatches(
          cavity(
              "theory two-layer --json --alpha %s --rho %s --eta %s --lambda %s --p-plus %s",
              one.text(row, "alpha"),
              one.text(row, "rho"),
              one.text(row, "eta"),
              one.text(row, "lambda"),
              one.text(row, "p_plus")),
          one,
          row);
    }
    assertMatches(
        cavity("theory two-layer %s --alpha 4 --json", SCENARIO), reference("spiked_k2"), 0);
    assertMatches(
        cavity("theory two-layer examples/scenarios/xor-trained.json --alpha 5 --json"),
        reference("spiked_k2"),
        1);
  }

  @Test
  void aSimulationIsDrawnBesideTheCurveAndIgnoresTheThreads() {
    String command = "theory two-layer --alpha 2,1 --simulate --size 40 --runs 3 --csv ";
    Path plot = folder.resolve("plot.svg");
    String out = cavity(command + "--plot %s", plot).succeeded().out();
    assertThat(out)
        .hasLineCount(3)
        .contains("simulated,standard_error")
        .isEqualTo(cavity(command + "--threads 1").out());
    assertThat(plot).content().contains("test, simulated");
  }

  @Test
  void anAlphaThatDoesNotConvergeIsMarked() {
    Run run = cavity("theory two-layer --alpha 2 --max-iterations 3 --json");
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out()).contains("\"converged\":false").doesNotContain("test_loss");
    assertThat(run.err()).contains("alpha 2");
  }

  @ParameterizedTest
  @CsvSource({
    "--eta 0, --eta",
    "--rho -1, --rho",
    "--lambda NaN, --lambda",
    "--p-plus 1, --p-plus",
    "--size 9, --simulate",
    "--simulate --size 9999999, memory",
    "absent.json, absent.json"
  })
  void impossibleOptionsAreRefusedByName(String options, String cause) {
    cavity("theory two-layer --alpha 1 " + options).assertFailed(2, cause);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "\"eta\" | \"etta\" | etta", "\"eta\": 0.1 | \"eta\": \"x\" | eta", "0.35 | 0.4 | sum",
            "[0.2, 1]] | [0.3, 1]] | T must",
        "tanh | swish | activation", "square | hinge | 1 or -1", "[-0.6, -0.4] | [1] | length of b",
            "[-0.4, 0.4] | [1] | starts",
        "\"loss\" | \"train_a\": true, \"loss\" | lambda_a", "\"rho\": | \"rho\" | line 8"
      })
  void aFaultInAScenarioIsNamed(String good, String bad, String cause) throws IOException {
    Path file =
        Files.writeString(folder.resolve("s.json"), Files.readString(SCENARIO).replace(good, bad));
    cavity("theory two-layer %s --alpha 1", file).assertFailed(2, "s.json", cause);
  }
}
