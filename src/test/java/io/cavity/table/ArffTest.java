package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.cells;
import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.table.encoding.Feature;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArffTest {
  private static final String HEAD =
      """
      % A comment, with commas
      @RELATION 'a trial'
      @attribute 'body size' REAL
      @attribute grade{3,1,2}
      @attribute day date "dd/MM/yyyy"
      @attribute kind {'it\\'s, so', NA}
      @data
      """;

  @Test
  void denseAndSparseRowsGiveTheirCells() {
    Table table =
        read(
            HEAD
                + "1.234, 1, 01/02/2024, 'it\\'s, so' % note\n\n?\t?\t?\tNA, {2}\n{1 2, 3 NA}\n{}");
    assertThat(cells(table))
        .isEqualTo(
            "body size|grade|day|kind/1.234|1|2024-02-01|it's, so/|||NA/0|2|1970-01-01|NA/0|3|1970-01-01|it's, so");
    assertThat(Fixtures.fit(table, Fixtures.UNSCALED).encoder().weights(table))
        .containsExactly(0.8, 1.6, 0.8, 0.8);
    Encoding encoding = fit(table, Schema.defaults());
    assertThat(encoding.features())
        .extracting(Feature::kind)
        .containsExactly("number", "category", "date");
    assertThat(encoding.classes()).containsExactly("it's, so", "NA");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "1,1,?|3 values",
        "1,1,?,NA,5|more values",
        "2f,1,?,NA|body size",
        "1,4,?,NA|declared values",
        "1,1,31/02/2024,NA|dd/MM/yyyy",
        "1,1,?,'NA|never closed",
        "{4 1}|index",
        "{1 1, 0 1}|must rise",
        "{0 1|expected"
      })
  void aBadRowIsRefusedWithItsLine(String row, String mention) {
    assertRefused(() -> read(HEAD + row), "line 8", mention);
  }

  @Test
  void aBadHeaderIsRefused() {
    assertRefused(() -> read("@relation r\n@attribute bag relational\n"), "line 2", "relational");
    assertRefused(() -> read("@attribute a real\n"), "@data");
    assertRefused(() -> read("@attribute a real\n@attribute a real\n@data\n"), "both named");
  }
}
