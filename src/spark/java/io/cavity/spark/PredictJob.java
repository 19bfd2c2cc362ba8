package io.cavity.spark;

import io.cavity.cli.Action;
import io.cavity.cli.Console;
import io.cavity.report.RowFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "predict", description = "Write the class and the probabilities of every row.")
final class PredictJob implements Action {
  @Parameters(index = "0", paramLabel = "MODEL", description = "Any Cavity model file.")
  String modelFile = "";

  @Parameters(index = "1", paramLabel = "DATA", description = "A file, directory or pattern.")
  String data = "";

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIRECTORY",
      description =
          "A new directory. It is CSV, TSV, JSON or Parquet as its name ends, or else as the data is.")
  String out = "";

  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description = "Write only this column beside the predictions. Default: all columns.")
  @Nullable String id;

  @Option(names = "--backend", paramLabel = "NAME", description = "auto, openblas or ejml.")
  String backend = "auto";

  @Mixin FrameFlags reading = new FrameFlags();

  @Override
  public void run(Console console) throws IOException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    JobFiles files = new JobFiles(spark, data, modelFile);
    files.requireRoomForRows(out);
    CavityModel model = CavityModel.loadFile(spark, modelFile).setBackend(backend);
    Dataset<Row> rows = reading.read(spark, data);
    Warnings warnings = Warnings.in(spark);
    // Classes such as Yes and yes give columns that differ only in case.
    spark.conf().set("spark.sql.caseSensitive", true);
    Dataset<Row> scored = model.predict(rows, warnings);
    if (id != null) {
      List<String> all = List.of(scored.columns());
      List<String> kept = new ArrayList<>(List.of(FrameLayout.header(rows.schema()).column(id)));
      kept.addAll(all.subList(rows.columns().length, all.size()));
      scored = scored.select(kept.stream().map(FrameLayout::named).toArray(Column[]::new));
    }
    boolean isParquet = reading.formatOf(spark, data) == FrameFlags.Format.PARQUET;
    files.makeFolder(out);
    write(
        scored.write().mode("append"),
        RowFormat.promisedBy(new Path(out).getName())
            .orElse(isParquet ? RowFormat.PARQUET : RowFormat.CSV));
    files.restrict(out);
    console.warn(warnings.notices());
  }

  private void write(DataFrameWriter<Row> writer, RowFormat format) {
    switch (format) {
      case PARQUET -> writer.parquet(out);
      case JSON, JSON_LINES -> writer.json(out);
      case CSV, TSV ->
          writer
              .option("sep", format == RowFormat.TSV ? "\t" : ",")
              .option("header", true)
              .option("escape", "\"")
              .option("ignoreLeadingWhiteSpace", false)
              .option("ignoreTrailingWhiteSpace", false)
              .csv(out);
    }
  }
}
