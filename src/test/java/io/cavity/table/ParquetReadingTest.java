package io.cavity.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.InputException;
import io.cavity.table.encoding.Feature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that pyarrow, polars and DuckDB wrote. The values are those of parquet/write.py. */
class ParquetReadingTest {
  private static final Path CASES = Path.of("src/test/resources/cases/parquet");
  private static final Path WRITTEN = Path.of("src/test/resources/parquet");

  @TempDir Path folder;

  private static List<String> cells(Table table, String column) {
    return IntStream.range(0, table.rowCount()).mapToObj(row -> table.text(row, column)).toList();
  }

  private void put(String name) throws IOException {
    Path part = folder.resolve(name);
    Files.createDirectories(part.getParent());
    Files.copy(CASES.resolve("nan-in-notes.parquet"), part);
  }

  @ParameterizedTest
  @CsvSource({"uncompressed.parquet, 80", "nan-in-notes.parquet, 8", "duckdb-hive, 80"})
  void aSoundTableHasAllItsRowsAndItsLabelLast(String name, int rows) {
    Table table = Tables.read(CASES.resolve(name));

    assertThat(cells(table, "x")).hasSize(rows).doesNotContain("");
    assertThat(table.columnNames()).endsWith("y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"polars-duration-us.parquet", "polars-duration-ms.parquet"})
  void durationsAreTheSameDaysInAnyUnit(String name) {
    List<String> days = cells(Tables.read(CASES.resolve(name)), "wait");
    Table pandas = Tables.read(CASES.resolve("pandas-duration-same-rows.parquet"));

    for (int row = 0; row < days.size(); row++) {
      assertThat(Double.parseDouble(days.get(row)))
          .isCloseTo(Double.parseDouble(pandas.text(row, "wait")), within(1 / 86_400e3));
    }
  }

  @Test
  void arrowsUnitCountsAndNotTheOneThatPandasNoted() {
    assertThat(cells(Tables.read(CASES.resolve("duration-cast.parquet")), "wait"))
        .containsExactly("0.25", "0.5", "0.75");
  }

  @Test
  void aDictionaryOfDigitsIsACategory() {
    Table table = Tables.read(CASES.resolve("polars-categorical-digits.parquet"));

    assertThat(Encoding.fit(table, Schema.defaults(), ignored -> {}).features())
        .filteredOn(feature -> feature.column().equals("ward"))
        .extracting(Feature::type)
        .containsExactly(Feature.Type.CATEGORY);
  }

  @ParameterizedTest
  @CsvSource({
    "polars, ward, 01",
    "polars, wait, 1.25",
    "polars, zoned, 2024-01-31T05:00",
    "duckdb, wait, 1.25",
    "duckdb, zoned, 2024-01-31T05:05:06",
    "duckdb, key, 123e4567-e89b-12d3-a456-426614174000",
    "duckdb, price, 12.5",
    "pandas, month, 2020-01",
    "range, id, 30"
  })
  void aValueIsWhatItsWriterMeant(String writer, String column, String cell) {
    assertThat(Tables.read(WRITTEN.resolve(writer + ".parquet")).text(0, column)).isEqualTo(cell);
  }

  @ParameterizedTest
  @CsvSource({"nested, is nested", "term, intervals of months", "picture, not UTF-8"})
  void aColumnThatCannotBeReadFailsOnlyOnceItIsUsed(String column, String reason) {
    Table table = Tables.read(WRITTEN.resolve("duckdb.parquet")).rows(new int[] {0});

    assertThat(table.text(0, "x")).isEqualTo("1.5");
    assertThatThrownBy(() -> table.text(0, column))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll('"' + column + '"', reason)
        .hasMessageNotContaining("damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"filtered-index.parquet", "two-parts"})
  void anIndexThatDoesNotCountTheRowsNamesNone(String name) {
    assertThat(Tables.read(CASES.resolve(name)).columnNames()).containsExactly("x", "y");
  }

  @Test
  void partitionsAreTheFirstColumns() {
    Table table = Tables.read(WRITTEN.resolve("duckdb-parts"));

    assertThat(table.columnNames()).containsExactly("site", "year", "x", "y");
    assertThat(cells(table, "x")).containsExactly("2.5", "1.5", "3.5");
    assertThat(cells(table, "site")).containsExactly("", "a/b 50%+é", "a=b");
    assertThat(cells(table, "year")).containsExactly("2024", "2023", "");
  }

  @Test
  void aKeyThatThePartsAlsoHoldIsOneColumn() {
    Table table = Tables.read(WRITTEN.resolve("polars-parts"));

    assertThat(table.columnNames()).containsExactly("x", "grade");
    assertThat(cells(table, "grade")).containsExactly("1", "2");
  }

  @Test
  void aKeyMayStartAsHiddenFilesDoAndNeedsNoEscapes() throws IOException {
    put("_rate=5% a+b/000000_0");
    put("_temporary/0.parquet");

    assertThat(cells(Tables.read(folder), "_rate")).hasSize(8).containsOnly("5% a+b");
  }

  @ParameterizedTest
  @CsvSource({
    "t/_delta_log/0.json, t/0.parquet, t, a Delta table",
    "t/_delta_log/0.json, t/a=1/b=2/0.parquet, t/a=1/b=2, a Delta table",
    "t/a=1/_delta_log/0.json, t/a=1/0.parquet, t, a Delta table",
    "t/.hoodie/hoodie.properties, t/0.parquet, t, a Hudi table",
    "t/metadata/v1.metadata.json, t/data/0.parquet, t, an Iceberg table",
    "t/metadata/v1.metadata.json, t/data/0.parquet, t/data, an Iceberg table",
    "t/_spark_metadata/0, t/0.parquet, t, a Spark stream",
    "t/a=1/0.parquet, t/b=1/0.parquet, t, more than one table",
    "t/a=1/0.parquet, t/0.parquet, t, more than one table",
    "t/test/0.parquet, t/0.parquet, t, not a partition"
  })
  void aFolderThatIsNotOneTableOfLiveRowsIsRefused(
      String one, String other, String named, String reason) throws IOException {
    put(one);
    put(other);

    assertThatThrownBy(() -> Tables.read(folder.resolve(named))).hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource({"PARE, is encrypted", "text, is not a Parquet file", "PAR1, damaged or cut short"})
  void aPartIsRefusedForItsTrueReason(String start, String reason) throws IOException {
    put("0.parquet");
    Files.writeString(folder.resolve("1.parquet"), start + "\1".repeat(20));

    assertThatThrownBy(() -> Tables.read(folder)).hasMessageContainingAll("1.parquet", reason);
  }
}
