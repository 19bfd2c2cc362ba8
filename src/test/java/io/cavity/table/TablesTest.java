package io.cavity.table;

import static io.cavity.table.Fixtures.assertRefused;
import static io.cavity.table.Fixtures.cells;
import static io.cavity.table.Fixtures.fit;
import static io.cavity.table.Fixtures.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.table.cell.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TablesTest {
  private static final String CLEAN = "a|b|kind/1|2|x/3|4|y";
  private static final ReadOptions DEFAULTS = ReadOptions.defaults();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a,b,kind\n1,2,x\n3,4,y",
        "a;b;kind\r\n1;2;x\r\n3;4;y\r\n",
        "a\tb\tkind\r1\t2\tx\r3\t4\ty\r",
        "a|b|kind\n1|2|x\n3|4|y\n",
        "  a   b kind\n  1\t2  x \n  3   4 \"y\"\n",
        "# a b kind\n1 2 x\n3 4 y\n",
        "sep=:\na:b:kind\n1:2:x\n3:4:y\n",
        "\uFEFF\"a\",\"b\",\"kind\"\n\"1\",\"2\",\"x\"\n3,4,y\n",
        "a , \"b\", kind \n 1, 2, \"x\"\n3 ,4 , y\n",
        "\na,b,kind,,\n1,2,x,,\n\n   \n3,4,y,,\n\n",
        "a,b,kind\n1,2,x,\n3,4,y,\n",
        "a,b,kind,\n1,2,x\n3,4,y\n",
        "```csv\na,b,kind\n1,2,x\n3,4,y\n```\n"
      })
  void dialectsReadAlikeAndQuietly(String text) {
    Table table = read(text);
    assertThat(cells(table)).isEqualTo(CLEAN);
    assertThat(table.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Survey\n\na,b,kind\n1,2,x\n3,4,y\n",
        "Survey,,\na,b,kind\n1,2,x\n3,4,y\n",
        "Survey, May\na;b;kind\n1;2;x\n3;4;y\n",
        "# made, by, hand\na,b,kind\n1,2,x\n3,4,y\n",
        "A survey of two small things\na b kind\n1 2 x\n3 4 y\n",
        "a,b,kind\nmm,kg,\n1,2,x\n3,4,y\n",
        "a,b,kind\n1,2,x\na,b,kind\n3,4,y\n",
        "a,b,kind\n1,2,x\n3,4,y\nTotal,6,\n"
      })
  void linesThatAreNotDataAreSkippedWithAWarning(String text) {
    Table table = read(text);
    assertThat(cells(table)).isEqualTo(CLEAN);
    assertThat(table.warnings()).singleElement().asString().contains("skipped", "line");
  }

  @Test
  void rowsThatOnlyResembleCommentsOrTotalsAreData() {
    assertThat(cells(read("tag,n\n#red,1\ntotal,2\n#blue,3\ntotal,4\n")))
        .isEqualTo("tag|n/#red|1/total|2/#blue|3/total|4");
  }

  @Test
  void cellsKeepTheirText() {
    List<String> texts =
        List.of(
            "007",
            "+1",
            "12345678901234567890",
            "9007199254740993",
            "1.50",
            "-0",
            "1e3",
            "0.10000000000000001",
            "0.30000000000000005");
    assertThat(cells(read("id\n" + String.join("\n", texts))))
        .isEqualTo("id/" + String.join("/", texts));
  }

  @Test
  void placesCountTheLinesOfTheFile() {
    Table table = read("junk\nsep=,\na,b\n1,\"two\nlines\"\n\n3,c\n", DEFAULTS.skipLines(1));
    assertThat(table.place(0)).isEqualTo("line 4");
    assertThat(table.rows(new int[] {1}).place(0)).isEqualTo("line 7");
    assertThat(cells(table.rows(new int[] {1, 0}))).isEqualTo("a|b/3|c/1|two\nlines");
  }

  @Test
  void aFileWithoutAHeaderKeepsItsFirstRow() {
    assertThat(cells(read("1,2,x\n3,4,y\n"))).isEqualTo("x1|x2|x3/1|2|x/3|4|y");
    assertThat(cells(read("1,5;x\n2,5;y\n"))).isEqualTo("x1|x2/1,5|x/2,5|y");
    assertThat(cells(read("1,5 x\n2,5 y\n"))).isEqualTo("x1|x2/1,5|x/2,5|y");
    assertThat(read("red,x\nred,y\nblue,x\n").rowCount()).isEqualTo(3);
    assertThat(read("1,2\n").rowCount()).isEqualTo(1);
  }

  @Test
  void numbersCanBeNames() {
    assertThat(read("400,410,420,kind\n" + "1.5,2,3,x\n".repeat(8)).columnNames())
        .startsWith("400");
    assertThat(read("0,1,target\n0.5,0.1,1\n0.2,0.3,0\n").columnNames()).endsWith("target");
  }

  @Test
  void anUnclearFirstRowNeedsAnOption() {
    String text = "5,oops,x\n3,4,x\n1,2,y\n";
    assertRefused(() -> read(text), "line 1", "--header", "--no-header");
    assertRefused(() -> read("red,x\nblue,y\nred,x\n"), "line 1", "--no-header");
    assertRefused(
        () -> read("A small trial\na b kind\n1 2 x\n3 4 y\n"), "lines 1 and 2", "--skip 1");
    assertThat(read(text, DEFAULTS.header(true)).rowCount()).isEqualTo(2);
    assertThat(read(text, DEFAULTS.header(false)).rowCount()).isEqualTo(3);
  }

  @Test
  void rowNamesFromRHaveNoHeaderCell() {
    Table table = read("\"a\" \"kind\"\n\"1\" 5 \"x\"\n\"2\" 6 \"y\"\n");
    assertThat(cells(table)).isEqualTo("column 1|a|kind/1|5|x/2|6|y");
    assertThat(table.warnings()).singleElement().asString().contains("row names");
  }

  @Test
  void malformedRowsAreRefusedWithTheirPlace() {
    assertRefused(() -> read("a,b,c\n1,2,x\n3,y\n4,5,z\n"), "line 3", "2 cells", "3 columns");
    assertRefused(() -> read("a,b,c\n1,2,x\n3,5,4,y\n4,5,z\n"), "line 3", "4 cells");
    assertRefused(() -> read("a,b,c\n1,2\n3,4\n5,6\n"), "line 2");
    assertRefused(() -> read("a,b\n1,5,x\n2,5,y\n3,5,x\n1,2,y\n"), "--delimiter");
    assertRefused(() -> read("a\n1,5\n2,5\n"), "line 1", "--delimiter");
    assertRefused(() -> read("a,b\n1,x\n2,\"y\n3,z\n"), "line 3, column 2", "never closed");
    assertRefused(() -> read("a,b\n1,\"x\n2,\"y\"\n"), "line 2", "quote");
    assertRefused(() -> read("a, b\n1, \"x\"\n2, \"y\n3, z\n"), "line 3", "never closed");
    assertRefused(() -> read("a, b\n1, \"x\n2, \"y\"\n"), "line 2", "quote");
    assertRefused(() -> read("a,b,a\n1,2,3\n"), "columns 1 and 3", "\"a\"");
  }

  @Test
  void whatIsNotATableIsRefused() {
    assertRefused(() -> Tables.read(folder), "folder");
    assertRefused(() -> Tables.read(folder.resolve("absent.csv")), "absent.csv", "no such file");
    assertRefused(() -> read(" \n\n"), "empty");
    assertRefused(() -> read("PK\3\4"), "Save the table as CSV");
    assertRefused(() -> read("\177ELF\2\1\1\0\0\0"), "binary");
  }

  @Test
  void inputPastALimitIsRefused() throws IOException {
    assertRefused(() -> read("a,b\n1," + "x".repeat(5 * Limits.CELL_LENGTH)), "line 2", "limit");
    assertRefused(() -> read(",".repeat(Limits.COLUMNS + 1)), "limit", "columns");
    byte[] member =
        Fixtures.gzip(" ".repeat(99_999).concat("\n").repeat(40).getBytes(StandardCharsets.UTF_8));
    ByteArrayOutputStream bomb = new ByteArrayOutputStream();
    for (int i = 0; i < 30; i++) {
      bomb.write(member);
    }
    Path file = Files.write(folder.resolve("bomb.gz"), bomb.toByteArray());
    assertRefused(() -> Tables.read(file), "unpacks");
  }

  @Test
  void anArchivePaddedWithZerosIsRead() throws IOException {
    byte[] packed = Fixtures.gzip("a,b\n1,2\n".getBytes(StandardCharsets.UTF_8));
    assertThat(cells(read(Arrays.copyOf(packed, 512), DEFAULTS))).isEqualTo("a|b/1|2");
  }

  @Test
  void aTruncatedArchiveIsRefused() throws IOException {
    byte[] packed =
        Fixtures.gzip(("a,b\n" + "1,2\n".repeat(50_000)).getBytes(StandardCharsets.UTF_8));
    assertRefused(
        () -> read(Arrays.copyOf(packed, packed.length - 12), DEFAULTS), "cannot be read");
  }

  @Test
  void windowsTextIsRecognisedEvenLateInTheFile() throws IOException {
    String text = "n,city\n" + "1,Bern\n".repeat(20_000) + "2,Zürich\n";
    byte[] plain = text.getBytes(Charset.forName("windows-1252"));
    for (byte[] bytes : List.of(plain, Fixtures.gzip(plain))) {
      Table table = read(bytes, DEFAULTS);
      assertThat(table.text(20_000, "city")).isEqualTo("Zürich");
      assertThat(table.warnings()).singleElement().asString().contains("--encoding");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "X-UTF-32LE-BOM", "windows-1252"})
  void shortFilesShowTheirCharacterSet(String name) {
    for (String word : List.of("é", "größe", "3 €", "“it’s”", "µg")) {
      Table table = read(("n,word\n1," + word).getBytes(Charset.forName(name)), DEFAULTS);
      assertThat(cells(table)).isEqualTo("n|word/1|" + word);
      assertThat(table.notices())
          .extracting(Notice::code)
          .isEqualTo(name.contains("UTF") ? List.of() : List.of(Code.ASSUMED_CHARSET));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32"})
  void wideTextWithoutItsMarkNeedsTheOption(String name) {
    for (String word : List.of("plain", "größe")) {
      byte[] bytes = ("n,word\n1," + word).getBytes(Charset.forName(name));
      assertRefused(() -> read(bytes, DEFAULTS), "line 1", "--encoding");
      assertThat(cells(read(bytes, DEFAULTS.charset(Charset.forName(name)))))
          .isEqualTo("n|word/1|" + word);
    }
  }

  @Test
  void manySmallArchivesAreHeldToTheRatioTogether() throws IOException {
    byte[] member = Fixtures.gzip(" ".repeat(99_999).concat("\n").getBytes(StandardCharsets.UTF_8));
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (int i = 0; i < 800; i++) {
      all.write(member);
    }
    assertRefused(() -> read(all.toByteArray(), DEFAULTS), "unpacks");
  }

  @Test
  void aStreamGoesOnAfterALineThatIsTooLong() {
    String text = "a,b\r\n" + "x".repeat(3 * Limits.CELL_LENGTH) + ",1\r\n2,3\r\n";
    LineReader lines =
        new LineReader(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), DEFAULTS);
    assertThat(lines.next().map(Fixtures::cells)).contains("a|b");
    assertRefused(lines::next, "line 2", "limit");
    Table row = lines.next().orElseThrow();
    assertThat(cells(row)).isEqualTo("a|b/2|3");
    assertThat(row.place(0)).isEqualTo("line 3");
    assertThat(lines.next()).isEmpty();
  }

  @Test
  void aPipeWithALateWindowsLetterNeedsTheOption() {
    Charset windows = Charset.forName("windows-1252");
    String text = "n,city\n" + "1,Bern\n".repeat(20_000) + "2,Zürich\n";
    assertRefused(() -> piped(text.getBytes(windows), DEFAULTS), "line 20002", "--encoding");
    assertThat(piped(text.getBytes(windows), DEFAULTS.charset(windows)).text(20_000, "city"))
        .isEqualTo("Zürich");
    assertThat(piped(text.getBytes(StandardCharsets.UTF_8), DEFAULTS).text(20_000, "city"))
        .isEqualTo("Zürich");
  }

  @Test
  void otherEncodingsAreNamedByAnOption() {
    Charset cyrillic = Charset.forName("KOI8-R");
    byte[] bytes = "n,word\n1,да\n".getBytes(cyrillic);
    assertThat(read(bytes, DEFAULTS.charset(cyrillic)).text(0, "word")).isEqualTo("да");
    assertRefused(
        () -> read(bytes, DEFAULTS.charset(StandardCharsets.UTF_8)),
        "line 2, column 2",
        "--encoding");
  }

  @Test
  void aDashIsStandardInput() {
    Table table = piped("a,b\n1,x\n".getBytes(StandardCharsets.UTF_8), DEFAULTS);
    assertThat(table.source()).isEqualTo("standard input");
    assertThat(cells(table)).isEqualTo("a|b/1|x");
  }

  @Test
  void blocksHoldEveryRowAndEachWarningOnce() throws IOException {
    List<Table> blocks = blocks("Title\na,b\n" + "1,x\n".repeat(8192));
    assertThat(blocks).extracting(Table::rowCount).containsExactly(4096, 4096);
    assertThat(blocks).extracting(block -> block.warnings().size()).containsExactly(1, 0);
    assertThat(blocks.get(1).place(0)).isEqualTo("line 4099");
    assertThat(blocks("a,b\n")).extracting(Fixtures::cells).containsExactly("a|b");
  }

  @Test
  void theDecimalMarkHoldsFromBlockToBlock() throws IOException {
    Encoder encoder = fit(read("a,b\n1,x\n2,y\n"), Fixtures.UNSCALED).encoder();
    Table proven = blocks("a;b\n0,5;x\n" + "1,234;x\n".repeat(5000)).get(1);
    assertThat(encoder.inputs(proven)[0]).containsExactly(1.234);
    Table contradicted = blocks("a\tb\n" + "1.234\tx\n".repeat(5000) + "0,5\tx\n").get(1);
    assertRefused(() -> encoder.inputs(contradicted), "line 5002", "--decimal");
  }

  @Test
  void namesMatchExactlyOrElseUniquely() {
    Table table = read("Width,width,Petal Length\n1,2,3\n");
    assertThat(table.text(0, "width")).isEqualTo("2");
    assertThat(table.findColumn("WIDTH")).isEmpty();
    assertThat(table.column("petal_length")).isEqualTo("Petal Length");
    assertRefused(() -> table.column("petal lenght"), "are: Petal Length");
  }

  @Test
  void arraysAreCheckedAndCopied() {
    double[][] rows = {{1, 0.25}, {Double.NaN, -3}};
    Table table = Tables.of(rows).withColumn("kind", List.of("+1", "b"));
    rows[0][0] = 9;
    assertThat(cells(table)).isEqualTo("x1|x2|kind/1|0.25|+1/|-3|b");
    assertThat(table.place(1)).isEqualTo("row 2");
    assertRefused(() -> Tables.of(new double[][] {{1, 2}, {3}}), "row 2");
    assertRefused(() -> Tables.of(new double[][] {{1, 1 / 0.0}}), "row 1", "x2", "infinite");
    assertRefused(() -> table.withColumn("more", List.of("a")), "1 cell", "2 rows");
  }

  @Test
  void badOptionsAreRefused() {
    assertRefused(() -> DEFAULTS.delimiter("ab"), "--delimiter");
    assertRefused(() -> DEFAULTS.decimalMark(';'), "--decimal");
    assertRefused(() -> DEFAULTS.skipLines(-1), "--skip");
  }

  private static Table piped(byte[] bytes, ReadOptions options) {
    InputStream original = System.in;
    try {
      System.setIn(new ByteArrayInputStream(bytes));
      return Tables.read(Path.of("-"), options);
    } finally {
      System.setIn(original);
    }
  }

  private List<Table> blocks(String text) throws IOException {
    List<Table> blocks = new ArrayList<>();
    try (TableReader reader =
        Tables.open(Files.writeString(folder.resolve("rows.csv"), text), DEFAULTS)) {
      for (Optional<Table> block = reader.next(); block.isPresent(); block = reader.next()) {
        blocks.add(block.get());
      }
    }
    return blocks;
  }
}
