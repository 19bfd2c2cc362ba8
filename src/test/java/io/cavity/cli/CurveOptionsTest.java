package io.cavity.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.InputException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CurveOptionsTest {
  @Test
  void rangesAreInclusiveAndExact() {
    assertThat(NumberList.parse("x", "0.1:0.5:0.1, 7,3:0:-2"))
        .containsExactly(0.1, 0.2, 0.3, 0.4, 0.5, 7, 3, 1);
    assertThat(NumberList.counts("x", "1:1e4:1")).hasSize(10_000).endsWith(10_000);
  }

  @ParameterizedTest
  @Timeout(5)
  @ValueSource(
      strings = {
        "",
        "1,",
        "NaN",
        "2f",
        "Infinity",
        "1e999",
        "1:2",
        "1:2:0",
        "2:1:1",
        "0:1:1e-300",
        "0:1:1e-999999999",
        "1:10000:1,1"
      })
  void badListsAreRefused(String text) {
    assertThatThrownBy(() -> NumberList.parse("x", text))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("--x");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "1.5", "4294967297"})
  void countsAreWholeAndPositive(String text) {
    assertThatThrownBy(() -> NumberList.counts("x", text))
        .hasMessageStartingWith("--x takes whole");
  }

  @Test
  void outputsAreCheckedBeforeTheWork(@TempDir Path folder) {
    String plot = folder.resolve("c.svg").toString();
    String curve = "theory curve --alpha 1 ";
    Run.cavity(curve + "--csv --plot %s --report %s", plot, plot + ".html").succeeded();
    Run.cavity(curve + "--plot %s", plot + "z").assertFailed(2, ".svg or .png");
    assertThat(Run.cavity(curve + "--csv --json").err()).contains("Choose one");
  }
}
