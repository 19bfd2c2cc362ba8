package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.Require;
import io.cavity.cli.Action;
import io.cavity.cli.Console;
import io.cavity.cli.Program;
import io.cavity.fit.Model;
import io.cavity.pages.FitResult;
import io.cavity.table.Table;
import io.cavity.table.encoding.LabelKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParentCommand;

@Command(
    name = "fit",
    description = "Fit the sparse method to CSV or Parquet, and print a summary.")
final class FitJob implements Action {
  /** It has the options of a number too. */
  private final CavityClassifier estimator = new CavityClassifier();

  @Parameters(paramLabel = "TRAIN", description = "A labelled file, directory or pattern.")
  String train = "";

  @Option(names = "--out", paramLabel = "MODEL", description = "Save the model here.")
  @Nullable String out;

  @Option(names = "--json", description = "Print the summary as JSON.")
  boolean json;

  @Option(
      names = "--label",
      paramLabel = "COLUMN",
      description = "The column to predict. Default: the last.")
  @Nullable String label;

  @Option(
      names = {"--ignore", "--id"},
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns that are not inputs.")
  List<String> ignored = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "auto or sparse, which are the same.")
  String method = "auto";

  @Option(
      names = "--target",
      paramLabel = "KIND",
      description = "classes, grades or number. Default: the label's cells decide.")
  @Nullable String target;

  @Option(names = "--event", hidden = true)
  @Nullable String unfitted;

  @ParentCommand @Nullable Program program;
  @Mixin ParamFlags params = new ParamFlags(estimator);
  @Mixin FrameFlags reading = new FrameFlags();

  @Override
  public void run(Console console) throws IOException {
    if (!List.of("auto", "sparse").contains(method)) {
      throw new InputException(
          Code.METHOD_CANNOT, "{method} must be auto or sparse on Spark, not '%s'.", method);
    }
    if (unfitted != null) {
      throw ClusterFit.unfitted();
    }
    Optional<LabelKind> kind =
        Optional.ofNullable(target)
            .map(name -> Require.oneOf("{target}", LabelKind.values(), name));
    kind.ifPresent(ClusterFit::requireFitted);
    params.applyTo(estimator);
    ParamSettings.trainer(estimator); // refuses what it can before Spark starts
    SparkSession spark = SparkSession.builder().getOrCreate();
    JobOutput output = out == null ? null : new JobOutput(spark, out, train);
    if (output != null) { // now, rather than after a long fit
      output.requireRoomForModel(Objects.requireNonNull(program).isForced());
    }
    Dataset<Row> data = reading.read(spark, train);
    Table header = FrameLayout.header(data.schema());
    List<String> inputs = new ArrayList<>(header.columnNames());
    ignored.forEach(name -> inputs.remove(header.column(name)));
    ParamSettings.weights(estimator).map(header::column).ifPresent(inputs::remove);
    if (inputs.size() < 2) {
      throw new InputException(
          Code.NO_SUCH_COLUMN,
          "%s has no input column beside the label. Check {delimiter} and {ignore}.",
          Place.in(train));
    }
    String column = label == null ? inputs.get(inputs.size() - 1) : header.column(label);
    if (!inputs.remove(column)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "Column '%s' is given to both {label} and {ignore}.", column);
    }
    estimator.setLabelCol(column).setInputCols(inputs.toArray(String[]::new));
    Model model = ClusterFit.run(estimator, data, kind);
    if (output != null) {
      output.save(spark, SharedModel.of(model));
    }
    FitResult result = FitResult.of(model);
    console.print(json ? result.json() + "\n" : result.text());
    console.warn(model.notices());
  }
}
