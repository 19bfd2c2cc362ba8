package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReplicaCommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"ridge", "lasso", "logistic", "hinge"})
  void matchesEveryColumnOfTheReference(String name) throws IOException {
    List<String> lines =
        Files.readAllLines(Path.of("src/test/resources/reference/glm_" + name + ".csv"));
    String[] keys = lines.get(0).toLowerCase(Locale.ROOT).split(",", -1);
    for (String line : lines.subList(1, lines.size())) {
      String[] cells = line.split(",", -1);
      String words =
          "theory replica --json --loss %s --penalty %s --rho %s --eta %s --lambda %s --sparsity %s --alpha %s";
      Json row = cavity(words, (Object[]) cells).json().get("rows").items().get(0);
      assertThat(row.get("converged").flag()).isTrue();
      for (int i = 2; i < keys.length; i++) {
        double expected = Double.parseDouble(cells[i]);
        assertThat(row.get(keys[i]).number())
            .as("%s of %s", keys[i], line)
            .isCloseTo(expected, within(1e-8 * expected));
      }
    }
  }

  @Test
  void simulatesTheSameOnAnyThreadsAndDrawsIt(@TempDir Path folder) {
    String words =
        "theory replica --loss hinge --penalty l1 --lambda 0.2 --alpha 2,1,2 --simulate --size 20 --runs 4 --csv --threads %s";
    Run run = cavity(words + " --plot %s", 1, folder.resolve("a.svg")).succeeded();
    assertThat(run.out())
        .isEqualTo(cavity(words, 3).out())
        .contains("simulated,standard_error")
        .hasLineCount(4);
    assertThat(run.err()).contains("marginally stable");
    assertThat(folder.resolve("a.svg")).content().contains("<svg");
  }

  @Test
  void marksARowThatDidNotConverge() {
    Run run =
        cavity("theory replica --loss logistic --lambda 1 --alpha 2 --max-iterations 2 --json");
    assertThat(run.status()).isEqualTo(3);
    assertThat(run.out()).containsPattern("\"converged\": ?false").doesNotContain("\"eg\"");
  }

  @ParameterizedTest
  @CsvSource({
    "--lambda -1 --alpha 1, --lambda",
    "--lambda 0 --alpha 9, separable",
    "--lambda 1 --alpha 0, --alpha",
    "--lambda 1 --alpha 1 --rho 0, --rho",
    "--lambda 1 --alpha 1 --eta NaN, --eta",
    "--lambda 1 --alpha 1 --sparsity 2, --sparsity",
    "--lambda 1 --alpha 1 --size 9, --simulate",
    "--lambda 1 --alpha 1 --simulate --size 0, --size",
    "--lambda 1 --alpha 1e-5 --simulate, --size",
    "--lambda 1 --alpha 999 --simulate --size 10000, room"
  })
  void refusesByName(String options, String word) {
    cavity("theory replica --loss logistic " + options).assertFailed(2, word);
  }
}
