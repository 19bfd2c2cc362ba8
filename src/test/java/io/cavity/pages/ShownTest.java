package io.cavity.pages;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.cavity.io.Json;
import io.cavity.report.Chart;
import io.cavity.report.Grid;
import io.cavity.report.Page;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ShownTest {
  @Test
  void csvHoldsEveryScalarAtFullPrecision() {
    Grid grid = new Grid();
    grid.row()
        .text("Row name", "=1+1")
        .digits("Error", 0.123456, 2)
        .hidden("list", Json.of(new double[1]));
    grid.row()
        .count("Steps", 5_000_000_000L)
        .flag("Done", true)
        .hidden("seed", new Json.Numeral(0.5));
    assertThat(
            new Page("t")
                .main(grid, new Chart("t", Chart.Axis.linear("x"), Chart.Axis.linear("y")))
                .csv())
        .isEqualTo("row_name,error,steps,done,seed\n'=1+1,0.123456,,,\n,,5000000000,true,0.5\n");
    assertThat(grid.table().toString()).contains("0.12\n", "5000000000");
  }

  @Test
  void aResultMayHaveNoMainTableOrChart() {
    Shown shown = new Shown(new Page("t"));
    assertThatIllegalStateException().isThrownBy(shown::csv);
    assertThatIllegalStateException().isThrownBy(() -> shown.plot(Path.of("c.svg")));
  }
}
