package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.cells;
import static io.cavity.table.Fixtures.encoded;
import static io.cavity.table.Fixtures.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.cavity.Notice;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.DateText;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Forms that real files take, and values that must stay apart. */
class OrdinaryFilesTest {
  private static Table column(IntFunction<String> cell) {
    return read(
        IntStream.range(0, 24)
            .mapToObj(i -> i + ".5,\"" + cell.apply(i) + "\"," + (i % 2 == 0 ? "p" : "q"))
            .collect(Collectors.joining("\n", "a,v,y\n", "\n")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "#:30|1|0.5",
        "1:#:00 PM|0.016666666666667|13",
        "2 days #:15:00|1|48.25",
        "1 day, #:00:36|1|24.01",
        "PT#H30M|1|0.5",
        "#h 6min|1|0.1",
        "3.#:00:00|1|72"
      })
  void timesAndDurationsAreDays(String form, double step, double first) {
    double[][] rows = encoded(column(i -> form.replace("#", "%02d".formatted(i))));
    assertThat(Vectors.of(24, i -> 24 * rows[i][1]))
        .containsExactly(Vectors.of(24, i -> first + i * step), within(1e-9));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "31jan2024 14:05:00",
        "31JAN2024:14:05:00",
        "31JAN24:14:05:00",
        "2024/01/31 3:05:00 PM GMT+1",
        "2024/01/31 2:05:00 p.m. EST",
        "Wed, 31 Jan 2024 14:05:00 GMT",
        "Wednesday, January 31, 2024 at 2:05 PM",
        "Wed Jan 31 14:05:00 2024",
        "Wed Jan 31 14:05:00 UTC 2024",
        "Wed Jan 31 2024 15:05:00 GMT+0100 (Central European Time)",
        "31/Jan/2024:14:05:00 +0000",
        "20240131T140500Z",
        "2024-01-31 14:05:00,000",
        "2024年1月31日 14:05"
      })
  void datesOfFormsAndStatisticsProgramsAreRead(String text) {
    assertThat(DateText.days(text, null))
        .isCloseTo(
            (double) LocalDate.of(2024, 1, 31).toEpochDay() + (14 + 5 / 60.0) / 24, within(1e-9));
  }

  @Test
  void serialsAreIdsButATypoIsStillAnError() {
    assertThat(
            Fixtures.fit(
                    column(i -> (i % 3 == 0 ? "ZX " : "") + (1000 + 37 * (i % 21))),
                    Schema.defaults())
                .idColumn())
        .contains("v");
    assertRefused(() -> encoded(column(i -> i == 5 ? "l25" : "12" + i)), "not a number");
  }

  @Test
  void headersOfSurveysAndWithBlanksAreRead() {
    assertThat(cells(read("Q1,Q2\nHow old?,Renew\n{'ImportId':1},{'ImportId':2}\n20,Yes\n41,No\n")))
        .isEqualTo("Q1|Q2/20|Yes/41|No");
    assertThat(cells(read("Q1,Q2\nHow old?,Will you?\n20,Yes\n41,No\n")))
        .isEqualTo("Q1|Q2/20|Yes/41|No");
    assertThat(cells(read(",a,,y\ns,0.1,0,p\nt,5,1,q\n")))
        .isEqualTo("column 1|a|column 3|y/s|0.1|0|p/t|5|1|q");
  }

  @Test
  void isoCellsOfAWorkbookAndCommentsOfArffAreRead() {
    byte[] book =
        new Xlsx()
            .sheet(
                "s",
                Xlsx.row("when", "y"),
                Xlsx.row("<c t='d'><v>2024-01-31T00:00:00</v></c>", "p"))
            .bytes();
    assertThat(cells(read(book, ReadOptions.defaults()))).isEqualTo("when|y/2024-01-31T00:00:00|p");
    assertThat(
            cells(
                read(
                    "@relation r\n@attribute a numeric%size\n@attribute b {5%,6%}\n@attribute y {p,q}\n@data\n2,5%,q%note\n")))
        .isEqualTo("a|b|y/2|5%|q");
  }

  @Test
  void otherKindsOfFileAreNamed() {
    Map.of(
            "BZh91AY&SY",
            "bzip2",
            "\3757zXZ\0\0",
            "xz",
            "(\265/\375$",
            "zstd",
            "SQLite format 3\0",
            "SQLite")
        .forEach(
            (start, kind) ->
                assertRefused(
                    () -> read(start.getBytes(ISO_8859_1), ReadOptions.defaults()), kind));
  }

  @Test
  void roundingIsConstant() {
    assertThat(
            Fixtures.fit(column(i -> Double.toString(1 + (i % 3 - 1) * 2e-16)), Schema.defaults())
                .width())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"RED Red red", "2 2.0 3", "Red red", "yes true no"})
  void mergedValuesAreReportedAndCanBeKeptApart(String spellings) {
    String[] values = spellings.split(" ");
    Table table = column(i -> values[i % values.length]);
    Schema schema = Schema.defaults().categorical(List.of("v"));
    List<Notice> notices = new ArrayList<>();
    Encoding.fit(table, schema, notices::add);
    assertThat(notices.get(0).settings()).containsExactly("exact-values");

    Encoding exact = Encoding.fromJson(Fixtures.fit(table, schema.exactValues(true)).toJson());
    assertThat(
            Stream.of(exact.encoder().inputs(table))
                .map(row -> Arrays.toString(Arrays.copyOfRange(row, 1, row.length)))
                .distinct())
        .hasSize(values.length);
    Encoding asLabel =
        Encoding.fromJson(Fixtures.fit(table, schema.label("v").exactValues(true)).toJson());
    assertThat(
            Arrays.stream(asLabel.encoder().labels(table))
                .limit(values.length)
                .mapToObj(asLabel.classes()::get))
        .containsExactly(values);
  }

  @Test
  void declaredValuesStayExactAndStrayMarksStopALabel() {
    Table declared =
        read("@relation r\n@attribute a numeric\n@attribute y {mi,mI}\n@data\n1,mi\n2,mI\n");
    assertThat(Fixtures.fit(declared, Schema.defaults()).classes()).containsExactly("mI", "mi");
    Table strays = read("a,y\n1,A+\n2,A-\n3,keep\n4,keep.\n");
    Fixtures.assertRefused(() -> Fixtures.fit(strays, Schema.defaults()), "\"keep\" and \"keep.\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "v,y/dark red,p/pale green,q|v/dark red/pale green|v/dark red/pale green",
        "v,y/dark red,p/pale green,q|dark red/pale green|v/dark red/pale green",
        "v;y/1,5;p/2,25;q|v/1,500/2,250|v/1,5/2,25",
        "v;w;y/1,5;2;p/2,25;3;q|v;w/1.500;2|v;w/1500;2"
      })
  void whatTrainingSettledSettlesALaterFile(String training, String ambiguous, String plain) {
    Encoding fitted = Fixtures.fit(read(training.replace('/', '\n')), Schema.defaults());
    Encoding loaded = Encoding.fromJson(fitted.toJson()).withDialect(fitted.dialectToJson());
    ReadOptions usual = ReadOptions.defaults().like(loaded);
    Table wanted =
        read(plain.replace('/', '\n'), ReadOptions.defaults().delimiter(";").header(true));
    Table found =
        read(ambiguous.replace('/', '\n'), ambiguous.startsWith("v") ? usual : usual.header(false));
    assertThat(loaded.encoder().inputs(found)).isDeepEqualTo(loaded.encoder().inputs(wanted));
  }

  @Test
  void exactValuesStayExactAsTheEncodingGrows() {
    Encoding first = Fixtures.fit(read("v,y\nAA,PP\nbb,q\n"), Schema.defaults().exactValues(true));
    Encoding grown =
        Encoding.fromJson(first.toJson()).grownBy(read("v,y\nAa,Pp\n"), ignored -> {}).encoding();
    assertThat(grown.classes()).containsExactly("PP", "Pp", "q");
    assertThat(grown.width()).isEqualTo(2);
  }
}
