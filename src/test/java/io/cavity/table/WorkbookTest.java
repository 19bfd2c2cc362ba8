package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.cells;
import static io.cavity.table.Fixtures.encoded;
import static io.cavity.table.Fixtures.read;
import static io.cavity.table.Xlsx.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.table.cell.Limits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbookTest {
  private static final ReadOptions DEFAULTS = ReadOptions.defaults();
  private static final String SMALL = row("x", "kind") + row(1, "a") + row(2, "b");

  private static Table open(Xlsx book) {
    return read(book.bytes(), DEFAULTS);
  }

  private static Table sheet(String... rows) {
    return open(new Xlsx().sheet("data", rows));
  }

  @Test
  void everyKindOfCellGivesItsValue() {
    Table table =
        sheet(
            row("day", "at", "span", "flag", "sum", "bad", "word", "made"),
            row(
                "<c s='1'><v>45323</v></c>",
                "<c s='2'><v>45323.75</v></c>",
                "<c s='3'><v>5.0999999999999996</v></c>",
                "<c t='b'><v>1</v></c>",
                "<c><f>1+2</f><v>3</v></c>",
                "<c t='e'><f>1/0</f><v>#DIV/0!</v></c>",
                "<c t='s'><v>0</v></c>",
                "<c t='str'><f>A1</f><v>a_x0020_b</v></c>"));
    assertThat(cells(table)).endsWith("/2024-02-01|2024-02-01T18:00|5.1|TRUE|3|#DIV/0!|shared|a b");
    assertThat(table.warnings()).isEmpty();
    assertThat(
            cells(
                open(new Xlsx().from1904().sheet("mac", row("day"), row("<c s='1'><v>1</v></c>")))))
        .isEqualTo("day/1904-01-02");
  }

  @Test
  void aTableMayLieAnywhereBelowATitle() {
    String gap = "<c r='B1'/>";
    Table table =
        sheet(
            row("Trial"),
            row(),
            row(gap, "x", "y", "kind"),
            row(gap, 1, 2, "a"),
            row(),
            row(gap, 3, 4),
            row(gap, 5, 6, "b"));
    assertThat(cells(table)).isEqualTo("x|y|kind/1|2|a/||/3|4|/5|6|b");
    assertThat(table.place(1)).isEqualTo("sheet row 5");
    assertThat(table.place(2)).isEqualTo("sheet row 6");
    assertThat(table.warnings()).singleElement().asString().contains("1 title line");
  }

  @Test
  void theMarkOfNumbersStoredAsTextLeavesRealNumbersAlone() {
    assertThat(encoded(sheet(row("x", "kind"), row("2,5", "a"), row(1.234, "b"))))
        .isDeepEqualTo(new double[][] {{2.5}, {1.234}});
  }

  @Test
  void aFormulaThatWasNeverComputedIsReported() {
    assertThat(sheet(SMALL, row("<c r='A4'><f>1+2</f><v/></c>", "a")).warnings())
        .singleElement()
        .asString()
        .contains("formula", "A4");
  }

  @Test
  void oneSheetWithDataIsTakenAndSeveralNeedAChoice() {
    Xlsx book = new Xlsx().sheet("blank").sheet("hidden", row("lists")).sheet("data", SMALL);
    assertThat(cells(open(book))).isEqualTo("x|kind/1|a/2|b");
    byte[] bytes = book.sheet("Notes", row("read me")).bytes();
    assertRefused(() -> read(bytes, DEFAULTS), "data, Notes", "--sheet");
    assertThat(read(bytes, DEFAULTS.sheet("notes")).columnNames()).containsExactly("read me");
    assertThat(read(bytes, DEFAULTS.sheet("3")).rowCount()).isEqualTo(2);
    assertRefused(() -> read(bytes, DEFAULTS.sheet("5")), "no sheet");
  }

  @Test
  void otherSpreadsheetsAreNamed() {
    assertRefused(
        () -> read("\320\317\21\340".getBytes(StandardCharsets.ISO_8859_1), DEFAULTS), ".xls ");
    assertRefused(() -> open(new Xlsx().part("mimetype", "").part("content.xml", "")), ".ods");
  }

  @Test
  void smallFilesThatAskForMuchAreRefused() {
    assertRefused(
        () -> open(new Xlsx().part("xl/big.xml", " ".repeat(65 << 20))), "unpacks", "limit");
    assertRefused(
        () ->
            open(
                new Xlsx()
                    .part(
                        "xl/sharedStrings.xml",
                        "<sst>" + "<si/>".repeat(Limits.SHARED_STRINGS + 1) + "</sst>")),
        "shared strings");
    assertRefused(() -> sheet(row("<c t='s'><v>2000000000</v></c>")), "damaged");
    assertRefused(() -> sheet(row("<c r='ZZZZZZ1'><v>1</v></c>")), "damaged");
    assertRefused(() -> sheet(row("<c r='XFD1'><v>1</v></c>"), row(1).repeat(5000)), "limit");
  }

  @Test
  void entitiesAreNeverExpanded(@TempDir Path folder) throws IOException {
    Path other = Files.writeString(folder.resolve("other.txt"), "text");
    String strings =
        "<!DOCTYPE sst [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><sst><si><t>&e;</t></si></sst>";
    assertRefused(
        () ->
            open(
                new Xlsx()
                    .part("xl/sharedStrings.xml", strings)
                    .sheet("data", row("<c t='s'><v>0</v></c>"))),
        "damaged");
  }
}
