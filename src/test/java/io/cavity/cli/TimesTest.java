package io.cavity.cli;

import static io.cavity.cli.Run.cavity;
import static io.cavity.cli.Run.typing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.io.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands, with censored times as the label. */
class TimesTest {
  private static final String FIT = " --event failed --kernel rbf --tune none";

  @TempDir Path folder;

  /** The truth is the Weibull distribution from which the pumps were drawn. */
  @Test
  void theChancesOfSurvivalAreNearTheTrueOnes() throws IOException {
    Path model = folder.resolve("model");
    Path report = folder.resolve("report.html");
    Json fit =
        cavity(
                "fit datasets/pumps.csv --event failed --kernel rbf --test datasets/pumps-later.csv --json --out %s --report %s",
                model, report)
            .json();
    assertThat(fit.get("target").text()).isEqualTo("time");
    assertThat(fit.get("loo").get("events").integer()).isEqualTo(196);
    assertThat(fit.get("test").get("concordance").number()).isGreaterThan(0.7);
    assertThat(report).content().contains("Survival curves beside Kaplan–Meier");

    Path pumps =
        Files.writeString(
            folder.resolve("new.csv"),
            "load,temperature,seal,site\n70,55,rubber,west\n70,55,ceramic,west\n");
    List<Json> rows =
        cavity("predict %s %s --at 365,730 --interval 0.9 --quantiles 0.5 --json", model, pumps)
            .json()
            .get("rows")
            .items();
    for (int row = 0; row < 2; row++) {
      Json said = rows.get(row);
      for (int days : new int[] {365, 730}) {
        double truth = Math.exp(-Math.pow(days / (700 * Math.exp(0.6 * row)), 2));
        assertThat(said.get("survival_" + days).number()).isCloseTo(truth, within(0.1));
      }
      assertThat(said.get("predicted").number())
          .isEqualTo(said.get("q_0.5").number())
          .isStrictlyBetween(said.get("low").number(), said.get("high").number());
    }
  }

  @Test
  void oneAnswerGivesATimeAndItsEventInThePoolsOwnWords() throws IOException {
    Path pool = folder.resolve("pool.csv");
    Path table = folder.resolve("table.csv");
    Files.writeString(pool, "x,failed,days\n1,dead,10\n2,alive,30\n3,,\n");
    String label = "label %s --export %s" + FIT;
    assertThat(typing("-4\n+\n25\nu\n40+\n", label, pool, table).succeeded().out())
        .contains("negative time", "3 times with 2 events", "3 times with 1 event");
    assertThat(Files.readAllLines(table)).endsWith("3,alive,40");

    Files.copy(table, pool, StandardCopyOption.REPLACE_EXISTING);
    typing("", label, pool, table).succeeded();
    Files.writeString(pool, Files.readString(pool).replace("alive,40", "dead,40"));
    typing("", label, pool, table).assertFailed(2, "40+", "dead, 40");
  }

  @Test
  void aPoolNeedsNeitherColumn() throws IOException {
    Path pool = Files.writeString(folder.resolve("pool.csv"), "x\n1\n2\n3\n");
    Path table = folder.resolve("table.csv");
    typing("7+\n5\n", "label %s --label days --export %s" + FIT, pool, table).succeeded();
    assertThat(Files.readAllLines(table).stream().map(line -> line.substring(2)))
        .containsExactlyInAnyOrder("failed,days", "0,7", "1,5");
  }
}
