package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.cells;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Columns that real tables have and tidy examples lack. */
class RealColumnsTest {
  private final List<String> warnings = new ArrayList<>();

  private static Table table(String header, int rows, IntFunction<String> row) {
    return read(
        IntStream.range(0, rows)
            .mapToObj(row)
            .collect(Collectors.joining("\n", header + "\n", "")));
  }

  private Encoding learn(Table table) {
    return Encoding.fit(table, Schema.defaults(), notice -> warnings.add(notice.text()));
  }

  private static Table inputOf(String... cells) {
    return table("v,x,kind", 40, row -> cells[row % cells.length] + "," + row % 3 + "," + row % 2);
  }

  @Test
  void rareCategoriesArePooled() {
    Table table =
        table("code,kind", 5000, row -> (row < 3000 ? "z" + row / 3 : "a" + row) + "," + row % 2);
    Encoding encoding = Encoding.fromJson(learn(table).toJson());
    assertThat(encoding.width()).isEqualTo(1001);
    assertThat(warnings).singleElement().asString().contains("3000 categories", "pooled");
    double[][] rows = encoding.encoder().inputs(read("code,x\nz0,1\na4000,1\nnew,1\n,1\n"));
    assertThat(Stream.of(rows).map(row -> row[1000])).containsExactly(0.0, 1.0, 1.0, 0.4);
  }

  @Test
  void freeTextIsLeftOutAndIsNoId() {
    Encoding encoding =
        learn(
            table(
                "note,x,kind",
                40,
                row -> "came back on day " + row % 25 + "," + row % 7 + "," + row % 2));
    assertThat(encoding.leftOut()).containsExactly(new LeftOut("note", "free text"));
    assertThat(encoding.idColumn()).isEmpty();
  }

  @Test
  void naAmongCodesAndNoneAmongWordsAreCategories() {
    assertThat(learn(inputOf("EU", "NA", "AS", "")).features().get(0).description())
        .endsWith("AS, EU, NA, (missing)");
    assertThat(learn(inputOf("EU", "NA")).features().get(0).description()).contains("EU, NA");
    assertThat(learn(inputOf("None", "mild", "bad")).features().get(0).description())
        .contains("None");
    assertThat(warnings).isEmpty();
    assertThat(learn(inputOf("Y", "N", "NA")).features().get(0).kind()).isEqualTo("boolean");
  }

  @Test
  void aWordAmongNumbersIsAnErrorUnlessTheyAreAScale() {
    assertRefused(() -> learn(read("v,kind\n1,a\n2,b\nabc,a\n")), "line 4", "abc");
    assertRefused(
        () -> learn(inputOf("1.5", "2.5", "3", "n.d.", "n.d.", "n.d.", "n.d.")),
        "line 5",
        "--missing");
    assertThat(learn(inputOf("0", "1", "2", "3+")).features().get(0).width()).isEqualTo(4);
    assertThat(warnings).singleElement().asString().contains("mixes numbers and words");
  }

  @Test
  void numericPostcodesArePointedOut() {
    learn(table("Zip Code,kind", 9, row -> 10_000 + row + "," + row % 2));
    assertThat(warnings).singleElement().asString().contains("Zip Code", "--categorical");
  }

  @Test
  void aColumnNamedAsALabelServesOnlyIfTheLastCannot() {
    assertThat(
            learn(table("Class,x,y", 40, row -> row % 2 + "," + row % 7 + "," + row + ".5"))
                .labelColumn())
        .isEqualTo("Class");
    assertThat(warnings).singleElement().asString().contains("\"Class\"", "--label");
  }

  @Test
  void aLastColumnThatIsNoLabelIsRefusedWithCandidates() {
    assertRefused(
        () -> learn(table("sex,x,name", 40, row -> row % 2 + "," + row + ",n" + row % 35)),
        "most rows",
        "few values: sex");
    assertRefused(
        () -> learn(table("x,day", 90, row -> row + "," + LocalDate.ofEpochDay(row / 3))),
        "dates",
        "--label");
  }
}
