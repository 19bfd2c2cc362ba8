package io.cavity.table;

import static io.cavity.table.Fixtures.UNSCALED;
import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.fit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.io.JsonText;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is an id, a code for no value, a unit or a date. */
class MeaningsTest {
  private static final int ROWS = 60;

  /** The column, another input and a label. */
  private static Table table(String name, IntFunction<Object> cell) {
    return Fixtures.read(
        IntStream.range(0, ROWS)
            .mapToObj(
                i ->
                    "\""
                        + cell.apply(i)
                        + "\","
                        + Math.sin(i)
                        + ","
                        + (i < ROWS / 2 ? "p" : "q")
                        + "\n")
            .collect(Collectors.joining("", name + ",other,y\n", "")));
  }

  private static Table later(String... cells) {
    return new TableBuilder("later", cells.length)
        .cells("c", List.of(cells))
        .numbers("other", new double[cells.length])
        .build();
  }

  private static boolean isUsed(String name, IntFunction<Object> cell) {
    return fit(table(name, cell), Schema.defaults()).leftOut().isEmpty();
  }

  /** The quantities that the first input has in these rows. */
  private static double[] values(Encoding encoding, Table rows) {
    Encoding saved = Encoding.fromJson(encoding.toJson());
    return Arrays.stream(saved.encoder().inputs(rows))
        .mapToDouble(row -> saved.features().get(0).quantity(row[0]))
        .toArray();
  }

  @Test
  void aCounterIsLeftOutUnderAnyName() {
    assertThat(isUsed("record", i -> i + 1)).isFalse();
    assertThat(isUsed("case", i -> 5000 + i + i / 4)).isFalse();
    assertThat(isUsed("neg", i -> i - 10)).isFalse();
    assertThat(isUsed("ticket", i -> String.format(Locale.ROOT, "%,.1f", 995.0 + i))).isFalse();
    assertThat(isUsed("entry", i -> 100 - i)).isFalse();
    assertThat(isUsed("line", i -> i % 25)).isFalse();
    assertThat(isUsed("sample", i -> i == 7 ? "" : i)).isFalse();
    assertThat(isUsed("id", i -> Math.max(1, i))).isFalse();
    assertThat(isUsed("", i -> i * 7 % 31)).isFalse();
    assertThat(isUsed("index", i -> i * 37 % 101)).isFalse();
    assertThat(fit(table("record", i -> i), Schema.defaults().numeric(List.of("record"))).leftOut())
        .isEmpty();
  }

  @Test
  void anUnnamedFirstColumnIsAnIndexAndPostcodesThatRecurAreCategories() {
    assertThat(isUsed("", i -> 0.1 * i)).isFalse();
    assertThat(fit(table("zip", i -> 10_001 + i % 7 * 911), UNSCALED).features().get(0).kind())
        .isEqualTo("category");
    assertThat(
            fit(table("zip", i -> 10_001 + i * 37 % 53 * 911), UNSCALED).features().get(0).kind())
        .isEqualTo("number");
  }

  @Test
  void otherWholeNumbersStay() {
    assertThat(isUsed("rank", i -> i * 37 % ROWS)).isTrue();
    assertThat(isUsed("index", i -> 1000 + i * 3701 % 7919)).isTrue();
    assertThat(isUsed("index", i -> 80 + i * 37 % 101)).isTrue();
    assertThat(isUsed("children", i -> i / 12)).isTrue();
    assertThat(isUsed("visit", i -> i % 6)).isTrue();
    assertThat(fit(Tables.read(Path.of("datasets/crabs.csv")), UNSCALED).leftOut()).isEmpty();
    for (String name :
        List.of("year", "Day", "age_years", "DoseMg", "week of study", "height_cm")) {
      assertThat(isUsed(name, i -> 140 + i)).as(name).isTrue();
    }
    assertThat(isUsed("Jahr", i -> 1960 + i)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-9999",
        "-999.0",
        "9999",
        "999",
        "-99",
        "-9",
        "99999",
        "998",
        "-9999.99",
        "-1e30",
        "-6999",
        "-1"
      })
  void aCodeIsAsIfItsCellWereBlank(String code) {
    Table coded = table("c", i -> i % 10 == 0 ? code : 20 + i * 7 % 11);
    Table blank = table("c", i -> i % 10 == 0 ? "" : 20 + i * 7 % 11);
    List<Notice> notices = new ArrayList<>();
    Encoding encoding =
        Encoding.fromJson(Encoding.fit(coded, Schema.defaults(), notices::add).toJson());
    Encoder reference = fit(blank, Schema.defaults()).encoder();
    assertThat(encoding.encoder().inputs(coded)).isDeepEqualTo(reference.inputs(blank));
    assertThat(encoding.encoder().inputs(later(code, "-99999", "999")))
        .isDeepEqualTo(reference.inputs(later("", "", "")));
    assertThat(notices).extracting(Notice::code).contains(Code.WILD_CELL);
    assertThat(values(fit(coded, UNSCALED.numeric(List.of("c"))), later(code)))
        .containsExactly(Double.parseDouble(code));
  }

  @Test
  void aNumberAmongItsKindIsNoCode() {
    Encoding encoding = fit(table("c", i -> i == 0 ? 999 : i * 37 % 61 * 15 - 99), UNSCALED);
    assertThat(values(encoding, later("999", "-99", "998"))).containsExactly(999, -99, 998);
  }

  @Test
  void pricesAndLoneNegativesAreNoCodes() {
    List<IntFunction<Object>> sound =
        List.of(
            i -> List.of(9.99, 19.99, 99.99).get(i % 3),
            i -> List.of(199, 299, 999).get(i % 3),
            i -> i < 2 ? 999 : 20 + i * 37 % 57 * 5,
            i -> i == 5 ? -100 : i * 37 % 61 * 50,
            i -> i == 5 ? -9 : i * 7 % 31,
            i -> i % 4 == 0 ? -1 : i * 7 % 31);
    for (IntFunction<Object> cell : sound) {
      Table table = table("c", cell);
      assertThat(values(fit(table, UNSCALED), table))
          .containsExactly(
              IntStream.range(0, ROWS)
                  .mapToDouble(i -> ((Number) cell.apply(i)).doubleValue())
                  .toArray());
    }
  }

  @Test
  void neitherAddressesNorAConstantWordAreInTheEncoding() {
    for (IntFunction<Object> cell :
        List.<IntFunction<Object>>of(i -> "p" + i / 2 + "@secret.org", i -> "secret")) {
      assertThat(JsonText.of(fit(table("owner", cell), Schema.defaults()).toJson()))
          .doesNotContain("secret");
    }
  }

  @Test
  void aConstantWordIsKnownAgainAfterRowsThatLackIt() {
    Encoding first = fit(table("c", i -> "web"), Schema.defaults());
    Encoding grown =
        first.grownBy(table("c", i -> i % 2 == 0 ? "phone" : "shop"), ignored -> {}).encoding();
    Encoder encoder = Encoding.fromJson(grown.toJson()).encoder();
    assertThat(encoder.inputs(later("Web"))[0]).endsWith(0, 0);
    assertThat(encoder.notices()).isEmpty();
  }

  @Test
  void aDateThatStandsForNeverIsMissing() {
    IntFunction<String> day = i -> LocalDate.of(2024, 1, 1).plusDays(i * 7L % 300).toString();
    Table coded = table("c", i -> i % 9 == 0 ? "9999-12-31" : day.apply(i));
    assertThat(Fixtures.encoded(coded))
        .isDeepEqualTo(Fixtures.encoded(table("c", i -> i % 9 == 0 ? "" : day.apply(i))));
  }

  @ParameterizedTest
  @ValueSource(strings = {" kg", "kg", " mg/dL", " °C", " m", " km/h", " apples", " USD", "K"})
  void aNumberMayHaveOneUnit(String unit) {
    Encoding encoding = fit(table("c", i -> 60.5 + i * 7 % 41 + unit), UNSCALED);
    assertThat(values(encoding, later("70.1" + unit, "-2" + unit))).containsExactly(70.1, -2);
    assertRefused(() -> values(encoding, later("150 lb")), "150 lb", unit.strip());
  }

  @Test
  void unitsAreNotMixedAndCodesAreNoUnits() {
    assertThat(values(fit(table("c", i -> "USD " + i * 7 % 41), UNSCALED), later("USD 3.5")))
        .containsExactly(3.5);
    assertRefused(
        () -> fit(table("c", i -> 60 + i * 7 % 41 + (i == 9 ? " lb" : " kg")), UNSCALED),
        "line 11",
        "kg");
    assertRefused(
        () -> fit(table("c", i -> 60 + i * 7 % 41 + (i == 9 ? "" : "K")), UNSCALED),
        "line 11",
        "no unit");
    assertThat(values(fit(table("c", i -> 60 + i + ",5 kg"), UNSCALED), later("7,5 Kg", "8")))
        .containsExactly(7.5, 8);
    assertThat(values(fit(table("c", i -> 5 * (1 + i % 3) + " mg"), UNSCALED), later("12 mg")))
        .containsExactly(12);
    for (IntFunction<Object> code :
        List.<IntFunction<Object>>of(
            i -> i % 7 + "ACF".substring(i % 3, i % 3 + 1),
            i -> List.of("512 GB", "1 TB", "2 TB").get(i % 3))) {
      assertThat(fit(table("c", code), UNSCALED).features().get(0).kind()).isEqualTo("category");
    }
  }

  @Test
  void aBareNumberIsNotGuessedToBeAPercentageOrATime() {
    Encoding percent = fit(table("c", i -> i * 7 % 90 + "%"), UNSCALED);
    assertThat(values(percent, later("10%", "0"))).containsExactly(0.1, 0);
    assertRefused(() -> values(percent, later("10")), "10%", "1000%");
    assertRefused(() -> values(percent, later("0.1")), "0.1%", "10%");
    assertThat(values(percent, Tables.of(new double[][] {{0.25, 0}}))).containsExactly(0.25);
    assertRefused(() -> values(percent, Tables.of(new double[][] {{25, 0}})), "25%");
    assertRefused(
        () -> values(fit(table("c", i -> i * 7 % 90), UNSCALED), later("10%")), "bare numbers");
    assertRefused(
        () -> values(fit(table("c", i -> "$" + i * 7 % 90), UNSCALED), later("€10")), "were in $");

    Encoding times = fit(table("c", i -> i + "h 30min"), UNSCALED);
    assertThat(values(times, Tables.of(new double[][] {{0.5, 0}}))).containsExactly(0.5);
    assertRefused(() -> values(times, later("90")), "days, hours or minutes");
    assertRefused(
        () -> fit(table("c", i -> i < 40 ? (20 + i) + ":15" : "1:" + (i - 30) + ":15"), UNSCALED),
        "0:12:30");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2024-01-31 18:00:00 UTC                          | 2024-01-31T18:00:00Z
          2024-01-31 10:00:00 -08:00                       | 2024-01-31T18:00:00Z
          2024-01-31 10:00:00 PST                          | 2024-01-31T18:00:00Z
          2024-01-31 10:00 AM (PST)                        | 2024-01-31T18:00:00Z
          2024-01-31 10:00:00 America/Los_Angeles          | 2024-01-31T18:00:00Z
          2024-07-31 10:00:00 America/Los_Angeles          | 2024-07-31T17:00:00Z
          2024-07-31 10:00 America/Argentina/Buenos_Aires  | 2024-07-31T13:00:00Z
          2024-07-31T10:00+02:00[Europe/Paris]             | 2024-07-31T08:00:00Z
          Wed Jan 31 10:00:00 CET 2024                     | 2024-01-31T09:00:00Z
          Wed Jan 31 2024 10:00:00 GMT+0100 (Central European Standard Time) | 2024-01-31T09:00:00Z
          2024-01-31 10:00:00 -0600 CST                    | 2024-01-31T16:00:00Z
          2024-01-31 10:00:00 GMT+2                        | 2024-01-31T08:00:00Z
          """)
  void aZoneCounts(String written, Instant instant) {
    Encoding encoding = fit(table("c", i -> "2024-01-" + (10 + i % 20)), UNSCALED);
    assertThat(values(encoding, later(written))[0])
        .isCloseTo(instant.getEpochSecond() / 86_400.0, within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(strings = {"CST", "IST", "BST", "Mars/Olympus", "(Pacific Time)"})
  void aZoneWhoseNameIsUnclearIsRefused(String zone) {
    assertRefused(
        () -> fit(table("c", i -> "2024-01-" + (10 + i % 20) + " 10:00 " + zone), UNSCALED),
        "line 2",
        "time zone");
  }

  @ParameterizedTest
  @CsvSource({
    "1940, 4, 55, 1955",
    "1940, 4, 03, 2003",
    "2030, 4, 75, 2075",
    "1940, 2, 55, 1955",
    "1965, 2, 20, 2020",
    "1925, 2, 30, 1930"
  })
  void aYearOfTwoDigitsIsInTheCenturyOfTheOthers(int first, int digits, String brief, int year) {
    Encoding encoding =
        fit(table("c", i -> "5/20/" + Integer.toString(first + i).substring(4 - digits)), UNSCALED);
    double day = (double) LocalDate.of(year, 5, 20).toEpochDay();
    assertThat(values(encoding, later("5/20/" + brief, "5/20/" + year)))
        .containsExactly(new double[] {day, day}, within(1e-6));
  }

  @Test
  void aStreamRemembersAnOrderOfDatesThatItHasProved() {
    Encoding encoding =
        fit(table("c", i -> (13 + i % 15) + "/0" + (1 + i % 9) + "/2024"), UNSCALED);
    String text = "c,other\n01/25/2024,0\n01/12/2024,0\n";
    LineReader lines =
        new LineReader(
            new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)),
            ReadOptions.defaults());
    Table last = Stream.generate(() -> lines.next().orElseThrow()).limit(3).toList().get(2);
    assertThat(values(encoding, last)[0])
        .isCloseTo((double) LocalDate.of(2024, 1, 12).toEpochDay(), within(1e-6));

    Encoder blocks = encoding.encoder();
    blocks.inputs(later("01/12/2024"));
    assertRefused(() -> blocks.inputs(later("01/25/2024")), "--date-order");
  }

  @Test
  void aLabelThatCouldBeEitherOfTwoColumnsIsAskedFor() {
    String rows = "Yes,1.5,y\nNo,2.5,n\nYes,0.5,n\nNo,3.5,y\n";
    for (String name : List.of("target", "Label", "class", "y", "target_class")) {
      assertRefused(
          () -> fit(Fixtures.read(name + ",a,smoker\n" + rows), UNSCALED),
          name,
          "smoker",
          "--label");
    }
    assertThat(fit(Fixtures.read("class,a,target\n" + rows), UNSCALED).labelColumn())
        .isEqualTo("target");
  }
}
