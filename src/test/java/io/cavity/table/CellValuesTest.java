package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.encoded;
import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.table.cell.DateText;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CellValuesTest {
  private static Table column(String... texts) {
    return column(ReadOptions.defaults(), texts);
  }

  private static Table column(ReadOptions options, String... texts) {
    StringBuilder file = new StringBuilder("value;kind\n");
    for (int row = 0; row < texts.length; row++) {
      file.append(texts[row]).append(row % 2 == 0 ? ";x\n" : ";y\n");
    }
    return read(file.toString(), options);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "1,5|1.5",
        "1.234,5|1234.5",
        "1,234.5|1234.5",
        "1,234,567|1234567",
        "12,34,567|1234567",
        "1 234,5|1234.5",
        "1'234.5|1234.5",
        "−2|-2",
        "(2.5)|-2.5",
        "2.5-|-2.5",
        "+.5|0.5",
        "1,5E-3|0.0015",
        "12.5%|0.125",
        "-$3|-3",
        "3,50 €|3.5",
        "１２|12"
      })
  void numbersAsPeopleWriteThem(String text, double value) {
    assertThat(encoded(column(text, "0"))[0]).containsExactly(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"oops", "2f", "0x1F", "1e", "1.2.3", "<5"})
  void aStrayWordAmongNumbersIsAnError(String text) {
    assertRefused(
        () -> encoded(column("1", "2", text)),
        "line 4",
        "\"value\"",
        text,
        "--missing",
        "--categorical");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Infinity", "-inf", "1e999"})
  void infinityIsAnError(String text) {
    assertRefused(() -> encoded(column("1", text)), "line 3", "infinite");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "NA", "n/a", "NaN", "?", "null", "None", "-", "#DIV/0!"})
  void aMissingNumberTakesTheMeanAndIsMarked(String text) {
    assertThat(encoded(column("1", text, "4")))
        .isDeepEqualTo(new double[][] {{1, 0}, {2.5, 1}, {4, 0}});
  }

  @Test
  void anAmbiguousMarkIsSettledByOtherCellsOrAnOption() {
    assertRefused(() -> encoded(column("1,234", "5")), "line 2", "--decimal");
    assertRefused(() -> encoded(column("1.234", "5")), "line 2", "--decimal");
    assertThat(encoded(column("1,234", "0,5"))[0]).containsExactly(1.234);
    assertThat(encoded(column("1,234", "0.5"))[0]).containsExactly(1234);
    assertThat(encoded(column(ReadOptions.defaults().decimalMark(','), "1.234", "5"))[0])
        .containsExactly(1234);
    assertThat(encoded(read("a;b;c\n1,234;0,5;x\n2;1;y\n"))[0]).containsExactly(1.234, 0.5);
    assertThat(encoded(read("a,c\n1.234,x\n2,y\n"))[0]).containsExactly(1.234);
  }

  @Test
  void aColumnHasOneMarkAndOneUnit() {
    assertRefused(() -> encoded(column("1.5", "2.5", "3,5")), "line 4", "--decimal");
    assertRefused(() -> encoded(column("10%", "0.2")), "line 3", "percent");
    assertRefused(() -> encoded(column("$1", "€2")), "line 3", "one unit");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1970-01-14|13",
        "1970/1/14|13",
        "14.01.1970|13",
        "1/14/70|13",
        "14-Jan-70|13",
        "January 14th, 1970|13",
        "1970-01-14 6:00 PM|13.75",
        "1970-01-14T12:00:00.000Z|13.5",
        "1970-01-14T12:00+06:00|13.25"
      })
  void datesAreDaysSince1970(String text, double days) {
    assertThat(DateText.days(text, DateText.provenOrder(text))).isEqualTo(days);
  }

  @Test
  void theOrderOfDatesIsProvenOrGiven() {
    assertRefused(() -> encoded(column("01/02/2024", "02/01/2024")), "line 2", "--date-order");
    assertThat(
            encoded(
                column(
                    ReadOptions.defaults().dateOrder(DateOrder.MDY), "01/02/2024", "02/01/2024")))
        .isDeepEqualTo(new double[][] {{-1}, {1}});
    assertThat(encoded(column("01/02/2024", "13/01/2024")))
        .isDeepEqualTo(new double[][] {{1}, {-1}});
    assertRefused(() -> encoded(column("13/01/2024", "01/13/2024")), "line 3", "--date-order");
    assertRefused(() -> encoded(column("2024-01-01", "2024-02-30")), "line 3", "not a date");
  }

  @Test
  void laterDatesFallBackOnTheTrainingOrder() {
    Encoder encoder = fit(column("01/02/2024", "13/01/2024"), Schema.defaults()).encoder();
    assertThat(encoder.inputs(column("01/02/2024"))[0]).containsExactly(1);
    assertThat(encoder.warnings()).singleElement().asString().contains("DMY", "--date-order");
  }
}
