package io.cavity.spark;

import static java.util.function.Predicate.not;

import io.cavity.cli.Action;
import io.cavity.cli.AskedFlags;
import io.cavity.cli.Console;
import io.cavity.report.RowFormat;
import io.cavity.targets.Asked;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "predict",
    description = "Write the prediction for every row, with its uncertainty.")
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

  @Mixin AskedFlags asking = new AskedFlags();
  @Mixin FrameFlags reading = new FrameFlags();

  @Override
  public void run(Console console) throws IOException {
    Asked asked = asking.asked();
    SparkSession spark = SparkSession.builder().getOrCreate();
    JobOutput output = new JobOutput(spark, out, data, modelFile);
    output.requireRoomForRows();
    // The plain columns need no stage of the model's own kind.
    CavityModel model =
        new CavityModel("cavity", SharedModel.read(spark, modelFile), List.of())
            .setBackend(backend);
    Dataset<Row> rows = reading.read(spark, data);
    Warnings warnings = Warnings.in(spark);
    // Classes such as Yes and yes give columns that differ only in case.
    spark.conf().set("spark.sql.caseSensitive", true);
    Dataset<Row> scored = model.predict(rows, asked, warnings);
    if (id != null) {
      String kept = FrameLayout.header(rows.schema()).column(id);
      scored =
          scored.drop(Stream.of(rows.columns()).filter(not(kept::equals)).toArray(String[]::new));
    }
    DataFrameWriter<Row> writer = scored.write().mode("append");
    RowFormat usual = reading.isParquet() ? RowFormat.PARQUET : RowFormat.CSV;
    output.fillFolder(
        () -> write(writer, RowFormat.promisedBy(new Path(out).getName()).orElse(usual)));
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
