package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.cli.Action;
import io.cavity.cli.Console;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Column;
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
          "A new directory. It is CSV or Parquet as its name ends, or else as the data is.")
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
    Path target = new Path(out);
    FileSystem files = SharedModel.fileSystem(spark, target);
    // An empty directory will do, since a failed job leaves one.
    if (files.exists(target) && files.listStatus(target).length > 0) {
      throw new InputException(
          Code.WOULD_OVERWRITE, "{out} %s exists already. Name a new directory.", Place.in(out));
    }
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
    write(scored, target.getName(), reading.formatOf(spark, data));
    console.warn(warnings.notices());
  }

  private void write(Dataset<Row> scored, String name, FrameFlags.Format read) {
    if (name.endsWith(".parquet")
        || (read == FrameFlags.Format.PARQUET && !name.endsWith(".csv"))) {
      scored.write().mode("append").parquet(out);
    } else {
      scored
          .write()
          .mode("append")
          .option("header", true)
          .option("escape", "\"")
          .option("ignoreLeadingWhiteSpace", false)
          .option("ignoreTrailingWhiteSpace", false)
          .csv(out);
    }
  }
}
