package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Options that say how Spark reads a table into a DataFrame. */
final class FrameFlags {
  enum Format {
    CSV,
    PARQUET
  }

  private static final Map<String, String> DELIMITERS =
      Map.of("tab", "\t", "space", " ", "comma", ",", "semicolon", ";");

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description = "csv or parquet. Default: parquet if the files end in .parquet.")
  @Nullable Format format;

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "A character, or tab, space, comma (default) or semicolon.")
  @Nullable String delimiter;

  @Option(names = "--encoding", paramLabel = "NAME", description = "Of CSV. Default: UTF-8.")
  @Nullable Charset charset;

  @Option(
      names = "--multi-line",
      description = "Quoted cells hold line breaks. Spark then reads each file in one task.")
  boolean multiLine;

  /** Of the data that has been read. */
  boolean isParquet() {
    return format == Format.PARQUET;
  }

  private static boolean holdsParquet(FileSystem files, FileStatus[] entries) throws IOException {
    for (FileStatus entry : entries) {
      if (entry.getPath().getName().toLowerCase(Locale.ROOT).endsWith(".parquet")
          || (entry.isDirectory() && holdsParquet(files, files.listStatus(entry.getPath())))) {
        return true;
      }
    }
    return false;
  }

  /** Every cell of a CSV stays text, for Cavity to read. A ragged row is an error. */
  Dataset<Row> read(SparkSession spark, String data) throws IOException {
    Path path = new Path(data);
    FileSystem files = SharedModel.fileSystem(spark, path);
    FileStatus[] found = files.globStatus(path);
    if (found == null || found.length == 0) {
      throw new InputException(
          Code.NO_SUCH_FILE, "There is no file or directory at %s.", Place.in(data));
    }
    if (format == null && holdsParquet(files, found)) {
      format = Format.PARQUET;
    }
    if (isParquet()) {
      if (delimiter != null || charset != null || multiLine) {
        throw new InputException(
            Code.UNUSED_SETTING, "{delimiter}, {encoding} and {multi-line} apply only to CSV.");
      }
      return ParquetFrame.read(spark, data);
    }
    // Spark would otherwise not notice that a row is short or long.
    spark.conf().set("spark.sql.csv.parser.columnPruning.enabled", false);
    // Spark would otherwise know only a few character sets.
    spark.conf().set("spark.sql.legacy.javaCharsets", true);
    Dataset<Row> rows =
        spark
            .read()
            .option("header", true)
            .option("enforceSchema", false)
            .option("mode", "FAILFAST")
            .option("escape", "\"")
            .option("multiLine", multiLine)
            .option("sep", delimiter == null ? "," : DELIMITERS.getOrDefault(delimiter, delimiter))
            .option("encoding", charset == null ? "UTF-8" : charset.name())
            .csv(data);
    Stream.of(rows.columns()).forEach(name -> requireText(name, data));
    return rows.filter((FilterFunction<Row>) row -> requireText(row.mkString(","), data));
  }

  /**
   * Spark reads every byte that spells nothing as U+FFFD, which would make different words equal.
   */
  private static boolean requireText(String cells, String data) {
    if (cells.indexOf(0xFFFD) >= 0) {
      throw new InputException(
          Code.NOT_TEXT,
          "%s has bytes that are not text in its encoding, in %s. Give the right one with {encoding}, such as windows-1252.",
          Place.in(data),
          Place.quote(cells));
    }
    return true;
  }
}
