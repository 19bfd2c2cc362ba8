package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.cli.Action;
import io.cavity.cli.Console;
import io.cavity.pages.FitResult;
import io.cavity.table.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.ml.param.Param;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "fit",
    description = "Fit the sparse method to CSV or Parquet, and print a summary.")
final class FitJob implements Action {
  private final CavityClassifier estimator = new CavityClassifier();
  private final CommandSpec spec;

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
      names = "--categorical",
      paramLabel = "COLUMN",
      split = ",",
      description = "Columns of categories, whatever they look like.")
  List<String> categorical = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "auto or sparse, which are the same.")
  String method = "auto";

  @Mixin FrameFlags reading = new FrameFlags();

  private FitJob() {
    spec = CommandSpec.forAnnotatedObject(this);
  }

  /** The model options are the estimator's parameters, under the command line's names. */
  static CommandSpec spec() {
    FitJob command = new FitJob();
    CavityClassifier e = command.estimator;
    command.add(String.class, "NAME", List.of(e.kernel(), e.scale(), e.tune(), e.backend()));
    command.add(String.class, "X", command.numbers());
    command.add(String.class, "PRIORS", List.of(e.classWeight()));
    command.add(String.class, "MODEL", List.of(e.basisFrom()));
    command.add(
        Integer.class, "N", List.of(e.basis(), e.degree(), e.maxIterations(), e.sampleRows()));
    command.add(Long.class, "N", List.of(e.seed()));
    command.add(boolean.class, "", List.of(e.ard(), e.exactLabels()));
    return command.spec;
  }

  private List<Param<?>> numbers() {
    CavityClassifier e = estimator;
    return List.of(e.lengthScale(), e.variance(), e.bias(), e.noise(), e.flip(), e.tolerance());
  }

  private void add(Class<?> type, String placeholder, List<Param<?>> params) {
    for (Param<?> param : params) {
      spec.addOption(
          OptionSpec.builder(Options.flag(param))
              .type(type)
              .paramLabel(placeholder)
              .description(param.doc())
              .build());
    }
  }

  /** Refuses what it can before Spark starts. */
  private void check() {
    if (!List.of("auto", "sparse").contains(method)) {
      throw new InputException(
          Code.METHOD_CANNOT, "{method} must be auto or sparse on Spark, not '%s'.", method);
    }
    for (Param<?> param : estimator.params()) {
      OptionSpec option = spec.commandLine().getParseResult().matchedOption(Options.flag(param));
      if (option != null && !param.name().matches(".*Cols?")) {
        set(param, option.getValue());
      }
    }
    if (!categorical.isEmpty()) {
      estimator.setCategoricalCols(categorical.toArray(String[]::new));
    }
    Options.trainer(estimator);
  }

  private void set(Param<?> param, Object value) {
    if (!numbers().contains(param)) {
      estimator.set(param.name(), value);
    } else if (!value.toString().equalsIgnoreCase("auto")) {
      try {
        estimator.set(param.name(), new BigDecimal(value.toString().strip()).doubleValue());
      } catch (NumberFormatException e) {
        throw new InputException(
            Options.flag(param) + " needs a number such as 0.25, not '" + value + "'.", e);
      }
    } else if (param.equals(estimator.noise())) {
      estimator.setTuneNoise(true);
    } else if (param.equals(estimator.flip())) {
      estimator.setTuneFlip(true);
    }
  }

  @Override
  public void run(Console console) throws IOException {
    check();
    SparkSession spark = SparkSession.builder().getOrCreate();
    if (out != null) {
      requireRoom(spark, new Path(out));
    }
    Dataset<Row> data = reading.read(spark, train);
    Table header = FrameLayout.header(data.schema());
    List<String> inputs = new ArrayList<>(header.columnNames());
    ignored.forEach(name -> inputs.remove(header.column(name)));
    if (inputs.size() < 2) {
      throw new InputException(
          Code.NO_SUCH_COLUMN,
          "%s has no input column beside the label. Check {delimiter} and {ignore}.",
          Place.in(train));
    }
    String target = label == null ? inputs.get(inputs.size() - 1) : header.column(label);
    if (!inputs.remove(target)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "Column '%s' is given to both {label} and {ignore}.", target);
    }
    CavityModel model =
        estimator.setLabelCol(target).setInputCols(inputs.toArray(String[]::new)).fit(data);
    if (out != null) {
      model.saveFile(spark, out);
    }
    FitResult result = FitResult.of(model.classifier());
    console.print(json ? result.json() + "\n" : result.text());
    console.warn(model.notices());
  }

  /** A bad place for the model is refused now, rather than after a long fit. */
  private void requireRoom(SparkSession spark, Path file) throws IOException {
    FileSystem files = SharedModel.fileSystem(spark, file);
    Path source = new Path(train);
    if (files
            .makeQualified(file)
            .equals(SharedModel.fileSystem(spark, source).makeQualified(source))
        || (files.exists(file) && files.getFileStatus(file).isDirectory())) {
      throw new InputException(
          Code.WOULD_OVERWRITE,
          "{out} %s is a directory or the training data. Name another file.",
          Place.in(file));
    }
  }
}
