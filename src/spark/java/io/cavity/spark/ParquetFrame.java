package io.cavity.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.io.parquet.PandasNotes;
import io.cavity.io.parquet.ParquetColumn;
import io.cavity.io.parquet.ParquetFooter;
import io.cavity.io.parquet.TableLogs;
import java.io.IOException;
import java.net.URI;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** Reads Parquet as the command line does. Spark alone ignores what pandas and Arrow have noted. */
final class ParquetFrame {
  private ParquetFrame() {}

  static Dataset<Row> read(SparkSession spark, String data) throws IOException {
    refuseLogs(spark, data);
    spark.conf().set("spark.sql.session.timeZone", "UTC");
    spark.conf().set("spark.sql.legacy.parquet.nanosAsLong", true);
    Dataset<Row> rows = spark.read().parquet(data);
    List<String> files = List.of(rows.inputFiles());
    if (files.isEmpty()) {
      return rows;
    }
    ParquetFooter footer = footer(spark, files.get(0));
    requireOneUnit(spark, footer, files);
    List<Column> columns = new ArrayList<>();
    Optional<PandasNotes.Range> range = footer.range().filter(index -> files.size() == 1);
    range.ifPresent(
        index ->
            columns.add(
                col("_metadata.row_index")
                    .multiply(index.step())
                    .plus(index.start())
                    .as(index.name())));
    List<String> names = List.of(rows.columns());
    List<String> keys = names.stream().filter(name -> !footer.has(name)).toList();
    for (String name : footer.pandas().order(keys, names.stream().filter(footer::has).toList())) {
      ParquetColumn stored = footer.columns().get(name);
      Column column = FrameLayout.named(name);
      if (stored != null && rows.schema().apply(name).dataType().equals(DataTypes.LongType)) {
        column = fromTicks(column, stored);
      }
      columns.add(
          footer.isCategory(name) ? column.as(name, FrameLayout.CATEGORY) : column.as(name));
    }
    return rows.select(columns.toArray(Column[]::new));
  }

  /**
   * Durations become days. Periods, and the nanoseconds that Spark has no type for, become text.
   */
  private static Column fromTicks(Column ticks, ParquetColumn stored) {
    if (stored.period().isPresent()) {
      String frequency = stored.period().get();
      UDF1<Long, String> text =
          count -> count == null ? "" : ParquetColumn.periodText(frequency, count);
      return udf(text, DataTypes.StringType).apply(ticks);
    }
    if (stored.isInNanoseconds()) {
      UDF1<Long, String> text =
          count -> count == null ? "" : LocalDate.EPOCH.atStartOfDay().plusNanos(count).toString();
      return udf(text, DataTypes.StringType).apply(ticks);
    }
    return stored.ticksInADay().map(day -> ticks.divide(day.doubleValue())).orElse(ticks);
  }

  private static void requireOneUnit(SparkSession spark, ParquetFooter first, List<String> files)
      throws IOException {
    Map<String, ParquetColumn> timed = new TreeMap<>(first.columns());
    timed
        .values()
        .removeIf(c -> c.ticksInADay().isEmpty() && c.period().isEmpty() && !c.isInNanoseconds());
    for (String file : timed.isEmpty() ? List.<String>of() : files) {
      ParquetFooter other = footer(spark, file);
      timed.forEach(
          (name, column) -> {
            if (!column.isLike(other.columns().getOrDefault(name, column))) {
              throw new InputException(
                  Code.WRONG_FORMAT,
                  "%s has column %s in another unit than %s. Write all parts with one.",
                  Place.in(file),
                  Place.quote(name),
                  Place.in(files.get(0)));
            }
          });
    }
  }

  private static ParquetFooter footer(SparkSession spark, String file) throws IOException {
    HadoopInputFile input =
        HadoopInputFile.fromPath(
            new Path(URI.create(file)), spark.sparkContext().hadoopConfiguration());
    try (ParquetFileReader reader = ParquetFileReader.open(input)) {
      return ParquetFooter.of(reader.getFooter());
    }
  }

  /** Of a pattern, the first match stands for all. One file that is named is read as it is. */
  private static void refuseLogs(SparkSession spark, String data) throws IOException {
    Path pattern = new Path(data);
    FileSystem files = SharedModel.fileSystem(spark, pattern);
    FileStatus first = files.globStatus(pattern)[0];
    if (first.isDirectory() || !files.exists(pattern)) {
      Path folder = first.isDirectory() ? first.getPath() : first.getPath().getParent();
      TableLogs.refuse(
          Place.in(data),
          List.of(folder.toUri().getPath().split("/")),
          path -> namesIn(files, new Path(folder, path)));
    }
  }

  /** Spark follows the log of a stream's folder by itself. */
  private static List<String> namesIn(FileSystem files, Path folder) throws IOException {
    return Stream.of(files.listStatus(folder))
        .map(entry -> entry.getPath().getName())
        .filter(name -> !name.equals("_spark_metadata"))
        .toList();
  }
}
