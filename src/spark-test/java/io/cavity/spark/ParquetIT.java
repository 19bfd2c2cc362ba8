package io.cavity.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.Tables;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "zstd", "gzip"})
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
}
