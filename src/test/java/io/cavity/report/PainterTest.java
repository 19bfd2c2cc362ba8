package io.cavity.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Dimension;
import java.util.List;
import org.junit.jupiter.api.Test;

class PainterTest {
  @Test
  void aSheetOfSheetsHasRoomForEveryPanel() {
    Chart one =
        new Chart("a line", Chart.Axis.linear("x"), Chart.Axis.linear("y"))
            .add("y", Chart.Style.LINE_WITH_POINTS, 0, new double[] {0, 1}, new double[] {1, 2});
    Chart row = Chart.sheet(3, List.of(one, one, one));
    Dimension panel = Painter.size(one);

    assertThat(Painter.size(Chart.sheet(1, List.of(row, row))))
        .isEqualTo(new Dimension(3 * panel.width, 2 * panel.height));
  }
}
