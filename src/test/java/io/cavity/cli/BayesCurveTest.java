package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class BayesCurveTest {
  private static List<Json> rows(String options) {
    return cavity("theory curve --json " + options).json().get("rows").items();
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/reference/learning_curves.csv", numLinesToSkip = 1)
  void matchesTheReference(
      String machine,
      String algorithm,
      double flip,
      double alpha,
      double q,
      double bayes,
      double gibbs) {
    Json row =
        rows("--machine %s --algorithm %s --flip %s --alpha %s"
                .formatted(
                    machine.replace("-", " --units "),
                    algorithm.replace("-", " --pool "),
                    flip,
                    alpha))
            .get(0);
    double tolerance = machine.equals("perceptron") ? 1e-6 : 2e-4;
    assertThat(row.get("machine").text()).isEqualTo(machine);
    assertThat(row.get("algorithm").text()).isEqualTo(algorithm);
    assertThat(row.get("flip").number()).isEqualTo(flip);
    assertThat(row.get("q").number()).isCloseTo(q, within(tolerance));
    assertThat(row.get("bayes_error").number()).isCloseTo(bayes, within(tolerance));
    assertThat(row.get("gibbs_error").number()).isCloseTo(gibbs, within(tolerance));
    assertThat(row.get("converged").flag()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "--algorithm pool --pool 2000000000 --flip 1e-300",
    "--algorithm online --flip 0.4999999999999999",
    "--machine tree --units inf --flip 0.4999999999999999",
    "--machine tree --units inf --algorithm online",
    "--machine tree --algorithm query",
    "--machine committee --units 2 --flip 0.499"
  })
  void extremeListsKeepTheirOrderAndCanBeDrawn(String options, @TempDir Path folder) {
    Path plot = folder.resolve("curve.png");
    List<Json> rows =
        cavity("theory curve --json --alpha 1.7e308,0,2,5e-324,2 --plot %s " + options, plot)
            .json()
            .get("rows")
            .items();
    assertThat(rows)
        .extracting(row -> row.get("alpha").number())
        .containsExactly(1.7e308, 0.0, 2.0, Double.MIN_VALUE, 2.0);
    assertThat(rows.get(0).get("bayes_error").number()).isBetween(0.0, 1e-250);
    assertThat(rows.get(2).get("q").number()).isPositive().isEqualTo(rows.get(4).get("q").number());
    assertThat(plot).isNotEmptyFile();
  }

  @Test
  void saysWhereTheAlgorithmMissesTheOptimalBranch() {
    Run run = cavity("theory curve --machine committee --alpha 15").succeeded();
    assertThat(run.out()).contains("specialised", "10.92", "11.33", "19.23");
    assertThat(run.err()).contains("not the Bayes-optimal one");
    assertThat(cavity("theory curve --machine committee --units 2 --alpha 1,3").succeeded().err())
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "--alpha -1, --alpha",
    "--alpha 1 --flip 0.5, --flip",
    "--alpha 1 --flip NaN, --flip",
    "--alpha 1 --units 3, --units",
    "--alpha 1 --machine tree --units 4, --units",
    "--alpha 1 --machine tree --units -3, --units",
    "--alpha 1 --machine tree --units 1003, --units",
    "--alpha 1 --machine tree --units many, --units",
    "--alpha 1 --machine tree --units inf --simulate, --units 21",
    "--alpha 1 --machine tree --algorithm pool, --algorithm",
    "--alpha 1 --machine committee --units 5, --units",
    "--alpha 1 --machine committee --units inf, --units",
    "--alpha 1 --machine committee --algorithm query, --algorithm",
    "--alpha 1 --pool 5, --pool",
    "--alpha 1 --algorithm pool --pool 0, --pool",
    "--alpha 1 --learner naive, --learner",
    "--alpha 1 --algorithm online --simulate --learner tap, --learner",
    "--alpha 1 --size 100, --size"
  })
  void refusesByName(String options, String name) {
    cavity("theory curve " + options).assertFailed(2, name);
  }
}
