package io.cavity.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.cavity.model.Classifier;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip", "lz4", "uncompressed"})
  void aFolderThatSparkWritesIsTheTableOfItsCsv(String codec) {
    Dataset<Row> data =
        Fixtures.csv(Fixtures.PIMA)
            .selectExpr(
                "nullif(npreg, 0) as npreg",
                "cast(ped as decimal(6, 3)) as ped",
                "cast(bmi as decimal(30, 1)) as bmi",
                "age > 30 as old",
                "date_add(date'2024-01-01', glu) as day",
                "timestamp_seconds(1700000000L + 100000L * bp) as moment",
                "type");
    Path parquet = folder.resolve("parquet");
    Path csv = folder.resolve("csv");
    data.write()
        .option("compression", codec)
        .option("maxRecordsPerFile", 70)
        .parquet(parquet.toString());
    data.coalesce(1).write().option("header", true).csv(csv.toString());
    Table text =
        Tables.read(csv.toFile().listFiles((parent, name) -> name.endsWith(".csv"))[0].toPath());
    Encoding encoding = Encoding.fit(text, Schema.defaults(), warning -> {});

    assertThat(encoding.features()).hasSize(6);
    assertThat(encoding.encoder().inputs(Tables.read(parquet)))
        .isDeepEqualTo(encoding.encoder().inputs(text));
  }

  @Test
  void sparksIntervalsAreDays() {
    Path file = folder.resolve("waits");
    Fixtures.spark().sql("select interval '30' hour as wait").write().parquet(file.toString());

    assertThat(Tables.read(file).text(0, "wait")).isEqualTo("1.25");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "parquet/pandas.parquet",
        "cases/parquet/duckdb-hive",
        "cases/parquet/polars-duration-us.parquet",
        "cases/parquet/polars-categorical-digits.parquet"
      })
  void aJobLearnsWhatTheCommandLineDoes(String name) {
    Path file = Path.of("src/test/resources", name);
    Path saved = folder.resolve("m.cavity");
    Table table = Tables.read(file);
    Encoding local = Encoding.fit(table, Schema.defaults(), warning -> {});

    Fixtures.spark();
    assertThat(
            Submit.run(
                new String[] {
                  "fit", file.toString(), "--kernel", "rbf", "--out", saved.toString()
                }))
        .isZero();
    Encoding found = Classifier.load(saved).encoding();
    assertThat(found.labelColumn()).isEqualTo("y");
    assertThat(found.features().stream().map(f -> f.column() + " " + f.type()))
        .isEqualTo(local.features().stream().map(f -> f.column() + " " + f.type()).toList());
    double[][] expected = local.encoder().inputs(table);
    double[][] actual = found.encoder().inputs(table);
    for (int row = 0; row < expected.length; row++) {
      assertThat(actual[row]).containsExactly(expected[row], within(1e-12));
    }
  }

  @Test
  void aRangeIndexNamesTheRowsOnlyIfItCountsThem() throws IOException {
    assertThat(read("parquet/range.parquet").collectAsList())
        .extracting(row -> row.<Long>getAs("id"))
        .containsExactly(30L, 20L, 10L);
    assertThat(read("cases/parquet/filtered-index.parquet").columns()).containsExactly("x", "y");
  }

  @ParameterizedTest
  @ValueSource(strings = {"delta", "delta/*.parquet"})
  void aDeltaTableIsRefused(String name) {
    assertThatThrownBy(() -> read("cases/parquet/" + name)).hasMessageContaining("a Delta table");
  }

  @Test
  void partsMustHaveTheirDurationsInOneUnit() {
    assertThatThrownBy(() -> read("cases/parquet/polars-duration-*.parquet"))
        .hasMessageContaining("column \"wait\" in another unit");
  }

  private static Dataset<Row> read(String name) throws IOException {
    return new FrameFlags().read(Fixtures.spark(), "src/test/resources/" + name);
  }
}
