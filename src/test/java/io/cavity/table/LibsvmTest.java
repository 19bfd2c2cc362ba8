package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.cells;
import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibsvmTest {
  private static final String TRAINING = "+1 1:1 3:2\n-1 2:0.5 3:1\n";

  private static Encoder encoder(String training) {
    return fit(read(training), Fixtures.UNSCALED).encoder();
  }

  @Test
  void absentIndicesAreZeroAndTheLabelComesLast() {
    Table table = read("# made by hand\r\n+1 qid:7 3:.5 1:2 # first\r\n-1\r\n2:nan 3:1e2\r\n");
    assertThat(cells(table)).isEqualTo("x1|x2|x3|label/2|0|0.5|+1/0|0|0|-1/0||100|");
    assertThat(table.place(2)).isEqualTo("line 4");
    assertThat(table.warnings()).singleElement().asString().contains("qid", "line 2");
    assertThat(cells(read("1 0:4 1:5"))).isEqualTo("x0|x1|label/4|5|1");
  }

  @Test
  void timesOfDayAreNotPairs() {
    assertThat(read("n start end\n1 12:30 13:45\n2 9:15 10:00\n").columnNames()).contains("start");
  }

  @Test
  void lowerIndicesAreFilledAndHigherOnesReported() {
    Encoder encoder = encoder(TRAINING);
    assertThat(encoder.inputs(read("1 1:7"))[0]).containsExactly(7, 0, 0);
    assertThat(encoder.warnings()).isEmpty();
    assertThat(encoder.inputs(read("1 2:7 9:1"))[0]).containsExactly(0, 7, 0);
    assertThat(encoder.warnings()).singleElement().asString().contains("above 3");
    assertThat(encoder("a 0:1\nb 1:1").inputs(read("1 1:7"))[0]).containsExactly(0, 7);
  }

  @Test
  void positionsMatchThoseOfDelimitedText() {
    assertThat(encoder(TRAINING).inputs(read("4,5,7\n"))[0]).containsExactly(4, 5, 7);
    Encoder encoder = encoder("4,5,7,1\n2,1,3,-1\n");
    assertThat(encoder.inputs(read("-1 2:6"))[0]).containsExactly(0, 6, 0);
    assertThat(encoder.labels(read("-1 2:6"))).containsExactly(0);
    assertThat(encoder.inputs(read("-1 0:6"))[0]).containsExactly(6, 0, 0);
    assertThat(encoder.warnings()).singleElement().asString().contains("counts from 0");
    assertRefused(
        () -> encoder("id,a,b,kind\n1,2,3,x\n2,3,1,y\n3,1,1,x\n").inputs(read("x 1:1 2:1")),
        "left out");
  }

  @Test
  void blocksStaySmallAndALateIndexZeroIsRefused(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("late"), "1 1:1\n".repeat(100) + "1 0:1 99999:1");
    Encoder encoder = encoder(TRAINING);
    try (TableReader reader = Tables.open(file, ReadOptions.defaults())) {
      assertThat(encoder.inputs(reader.next().orElseThrow())).hasDimensions(100, 3);
      assertRefused(() -> encoder.inputs(reader.next().orElseThrow()), "line 101", "0:0");
    }
  }

  @Test
  void aBadRowIsRefusedWithItsLine() {
    Map.of(
            "1 99999999999:1",
            "limit",
            "1 2:1 2:3",
            "twice",
            "1 2:1,5",
            "finite",
            "1 2:",
            "finite",
            "1 -2:1",
            "pair",
            "1,2 3:1",
            "several labels")
        .forEach((row, mention) -> assertRefused(() -> read(TRAINING + row), "line 3", mention));
  }
}
