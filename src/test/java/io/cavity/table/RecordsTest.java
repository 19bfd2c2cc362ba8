package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.cells;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which rows are records. In the tables below, / ends a line. */
class RecordsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      quoteCharacter = '´',
      textBlock =
          """
          a,b/1,0/,/-1,0/                           → a|b/1|0/|/-1|0
          a,b/,/1,0/ , /                            → a|b/|/1|0/|
          a,b,c/1,0,2/,/"","",""/                   → a|b|c/1|0|2/||/||
          a,b/1,0// /-1,0///                        → a|b/1|0/-1|0
          a/1//2///3//                              → a/1//2///3
          a/1/""/                                   → a/1/
          a,b/1,0/a,b/2,3/                          → a|b/1|0/2|3
          firm,a,b/Shell,1,0/BP,-1,0/Total,2,0/     → firm|a|b/Shell|1|0/BP|-1|0/Total|2|0
          firm,a,b/Shell,1,4/Total,1,4/             → firm|a|b/Shell|1|4/Total|1|4
          firm,a,b/Shell,1,4/BP,2,5/Total,3,7/      → firm|a|b/Shell|1|4/BP|2|5/Total|3|7
          firm,a/Shell,x/BP,y/Total,x/              → firm|a/Shell|x/BP|y/Total|x
          firm,a,b/Shell,1,4/BP,2,5/Total,3,9/      → firm|a|b/Shell|1|4/BP|2|5
          firm,a,b/Shell,1,4/BP,2,5/TOTAL:,3,4.5/   → firm|a|b/Shell|1|4/BP|2|5
          n,a/x,0.33/y,0.33/z,0.33/Sum (n=3),1.00/        → n|a/x|0.33/y|0.33/z|0.33
          n;a/x;1.200,5/y;900/Summe;2.100,5/        → n|a/x|1.200,5/y|900
          n,a/x,$3/y,$4/Total,$7/                   → n|a/x|$3/y|$4
          n,a/x,1/y,2/Subtotal,3/z,5/w,6/Subtotal,11/Grand total,14/ → n|a/x|1/y|2/z|5/w|6
          """)
  void aFileAndAStreamHaveTheSameRecords(String written, String records) {
    String text = written.replace('/', '\n');
    assertThat(cells(read(text))).isEqualTo(records);

    LineReader lines =
        new LineReader(
            new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
            ReadOptions.defaults());
    StringBuilder streamed = new StringBuilder(cells(lines.next().orElseThrow()));
    for (Optional<Table> line = lines.next(); line.isPresent(); line = lines.next()) {
      streamed.append(cells(line.get()).replaceFirst("^[^/]*", ""));
    }
    assertThat(streamed.toString()).isEqualTo(records);
  }

  @Test
  void aTotalThatAddsUpOnlyInPartIsRefused() {
    assertRefused(() -> read("n,a,b,c\nx,1,2,3\ny,4,5,6\nTotal,5,7,100\n"), "line 4", "2 of its 3");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '→',
      textBlock =
          """
          kg,m/s,      → 2
          [mmHg],°C,   → 2
          mg/dL,-,     → 2
          (score),(n), → 2
          <0.1,<0.1,   → 3
          n.d.,n.d.,   → 3
          low,high,    → 3
          -,-,         → 3
          (<5),(<5),   → 3
          """)
  void aRowOfUnitsIsSkippedOnlyIfTheyAreUnits(String second, int rows) {
    String text = "a,b,y\n" + second + "\n1.5,2.5,Yes\n3.5,4.5,No\n";
    assertThat(read(text, ReadOptions.defaults().header(true)).rowCount()).isEqualTo(rows);
  }

  @Test
  void boundsAreNoSecondHeader() {
    assertThat(read("a,b,y\n<0.1,<0.1,\n1.5,2.5,Yes\n3.5,4.5,No\n").rowCount()).isEqualTo(3);
  }

  @Test
  void aRowOfNumbersIsNoRepeatOfANumberedHeader() {
    assertThat(cells(read("0,1,2\n5,6,7\n0,1,2\n", ReadOptions.defaults().header(true))))
        .isEqualTo("0|1|2/5|6|7/0|1|2");
  }

  @Test
  void aTableWithoutAHeaderKeepsABlankFirstRecord() {
    assertThat(cells(read(",\n1,2\n3,4\n"))).isEqualTo("x1|x2/|/1|2/3|4");
  }

  @Test
  void anyCharacterOfUnicodeMayStandInACell() {
    for (char odd : new char[] {0xFFFE, 0xFFFF}) {
      Table table = read("a,b\n\"x" + odd + "\",1\n" + odd + "y,2\n");
      assertThat(cells(table)).isEqualTo("a|b/x" + odd + "|1/" + odd + "y|2");
    }
    assertRefused(() -> read("a,b\n1,2\n3,\"4\n5,6\n"), "line 3", "never closed");
  }

  @Test
  void aBadLineOfAStreamIsRefusedInItsTurn() {
    LineReader lines =
        new LineReader(
            new ByteArrayInputStream("a\n1\n\n\"2\n3\n".getBytes(StandardCharsets.UTF_8)),
            ReadOptions.defaults());
    assertThat(Stream.generate(() -> cells(lines.next().orElseThrow())).limit(3))
        .containsExactly("a", "a/1", "a/");
    assertRefused(lines::next, "line 4");
    assertThat(cells(lines.next().orElseThrow())).isEqualTo("a/3");
  }
}
