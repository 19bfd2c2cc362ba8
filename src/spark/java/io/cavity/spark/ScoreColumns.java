package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.fit.Model;
import io.cavity.io.Json;
import io.cavity.io.OutputColumn;
import io.cavity.model.Predictions;
import io.cavity.model.number.Estimates;
import io.cavity.targets.Answers;
import io.cavity.targets.Asked;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that scoring adds to a DataFrame. */
final class ScoreColumns implements Serializable {
  /** Larger whole numbers are taken as the names of classes, not as their indices. */
  private static final int MOST_INDICES = 1_000;

  /** The cells of each row of a block. */
  private interface Cells extends Serializable {
    IntFunction<Object[]> of(Answers answers);
  }

  private interface Cell<A> extends Serializable {
    Object of(A answers, int row);
  }

  private final List<StructField> fields;
  private final Cells cells;

  private ScoreColumns(List<StructField> fields, Cells cells) {
    this.fields = fields;
    this.cells = cells;
  }

  /** Columns of one kind of answers. One without a name is left out. */
  private static final class Builder<A> {
    private final List<StructField> fields = new ArrayList<>();
    private final List<Cell<A>> cells = new ArrayList<>();

    void number(String name, Cell<A> cell) {
      add(name, DataTypes.DoubleType, Metadata.empty(), cell);
    }

    void add(String name, DataType type, Metadata metadata, Cell<A> cell) {
      if (!name.isEmpty()) {
        fields.add(new StructField(name, type, false, metadata));
        cells.add(cell);
      }
    }

    ScoreColumns build(Class<A> kind) {
      List<Cell<A>> all = cells;
      return new ScoreColumns(
          fields,
          answers -> row -> all.stream().map(cell -> cell.of(kind.cast(answers), row)).toArray());
    }
  }

  /** Those of the command line's predict. */
  static ScoreColumns plain(Model model, Asked asked) {
    List<StructField> fields = new ArrayList<>();
    for (Answers.Column column : model.predictEncoded(new double[0][]).columns(asked)) {
      DataType type =
          column.kind() == OutputColumn.Kind.TEXT ? DataTypes.StringType : DataTypes.DoubleType;
      fields.add(new StructField(column.heading(), type, false, Metadata.empty()));
    }
    return new ScoreColumns(
        fields,
        plain(asked.interval().stream().toArray(), asked.quantiles(), asked.above(), asked.at()));
  }

  /** From the parts of what is asked, which can travel. */
  private static Cells plain(
      double[] level, List<Double> quantiles, List<Double> above, List<Double> at) {
    return answers -> {
      List<Answers.Column> columns =
          answers.columns(new Asked(Arrays.stream(level).findFirst(), quantiles, above, at));
      return row ->
          columns.stream()
              .map(column -> column.cell().apply(row))
              .map(cell -> cell instanceof Json.Text ? cell.text() : (Object) cell.number())
              .toArray();
    };
  }

  /** That of Spark's regressors, and how far a new outcome may be from it. */
  static ScoreColumns ofNumber(NumberParams<?> names) {
    Builder<Estimates> outputs = new Builder<>();
    outputs.number(names.getOrDefault(names.predictionCol()), Estimates::predicted);
    outputs.number(names.getOrDefault(names.deviationCol()), Estimates::deviation);
    double level = (double) names.getOrDefault(names.interval());
    if (!Double.isNaN(level)) {
      Asked.requireInterval(level);
      outputs.number(names.getOrDefault(names.lowCol()), (said, row) -> said.low(row, level));
      outputs.number(names.getOrDefault(names.highCol()), (said, row) -> said.high(row, level));
    }
    double[] levels = names.getOrDefault(names.quantileProbabilities());
    if (levels.length > 0) {
      Arrays.stream(levels).forEach(Asked::requireQuantile);
      outputs.add(
          names.getOrDefault(names.quantilesCol()),
          SQLDataTypes.VectorType(),
          new AttributeGroup("quantiles", levels.length).toMetadata(),
          (said, row) ->
              Vectors.dense(Arrays.stream(levels).map(q -> said.quantile(row, q)).toArray()));
    }
    return outputs.build(Estimates.class);
  }

  /**
   * Those of Spark's classifiers. Where the classes are 0, 1, 2 and so on, each has that place in
   * the vectors, even if training lacked one before it.
   *
   * @param declared how many classes the label's metadata gave; 0 if none
   * @param named the names that it gave them, if any
   */
  static ScoreColumns standard(
      ColumnParams<?> names, List<String> classes, int declared, List<String> named) {
    double[] values = valuesOf(classes);
    boolean areIndices =
        Arrays.stream(values).allMatch(v -> v == (int) v && v >= 0 && v < MOST_INDICES);
    int[] places =
        IntStream.range(0, values.length).map(k -> areIndices ? (int) values[k] : k).toArray();
    int size = Math.max(declared, Arrays.stream(places).max().orElse(-1) + 1);
    double[] thresholds = thresholds(names.getOrDefault(names.thresholds()), places, size);
    Metadata sized = size > 0 ? new AttributeGroup("classes", size).toMetadata() : Metadata.empty();
    Builder<Predictions> outputs = new Builder<>();
    outputs.add(
        names.getOrDefault(names.rawPredictionCol()),
        SQLDataTypes.VectorType(),
        sized,
        (p, row) -> Vectors.dense(centredLogs(p, row, places, size)));
    outputs.add(
        names.getOrDefault(names.probabilityCol()),
        SQLDataTypes.VectorType(),
        sized,
        (p, row) -> Vectors.dense(placed(p.probabilities(row), places, size, 0)));
    outputs.add(
        names.getOrDefault(names.predictionCol()),
        DataTypes.DoubleType,
        areIndices && size > 0 ? nominal(size, named).toMetadata() : Metadata.empty(),
        (p, row) -> values[choice(p, row, thresholds)]);
    outputs.add(
        names.getOrDefault(names.predictedLabelCol()),
        DataTypes.StringType,
        Metadata.empty(),
        (p, row) -> {
          int k = choice(p, row, thresholds);
          return areIndices && places[k] < named.size() ? named.get(places[k]) : p.classes().get(k);
        });
    return outputs.build(Predictions.class);
  }

  /** For each of the model's classes, from those that were given for the places of the vectors. */
  private static double[] thresholds(double[] given, int[] places, int size) {
    if (given.length == 0) {
      return given;
    }
    if ((places.length > 0 && given.length != size)
        || !Arrays.stream(given).allMatch(t -> t >= 0 && t < Double.POSITIVE_INFINITY)
        || Arrays.stream(given).filter(t -> t == 0).count() > 1) {
      throw new InputException(
          Code.BAD_VALUE,
          "thresholds needs a number above 0 for each class, of which one may be 0; not %s.",
          Arrays.toString(given));
    }
    return Arrays.stream(places).mapToDouble(place -> given[place]).toArray();
  }

  /** Thresholds take the place of the model's own decision. */
  private static int choice(Predictions predictions, int row, double[] thresholds) {
    return thresholds.length == 0
        ? predictions.choice(row)
        : IntStream.range(0, thresholds.length)
            .boxed()
            .max(
                Comparator.comparingDouble(
                    k -> predictions.logProbability(row, k) - Math.log(thresholds[k])))
            .orElseThrow();
  }

  private static NominalAttribute nominal(int size, List<String> names) {
    NominalAttribute blank = NominalAttribute.defaultAttr();
    return names.size() == size
        ? blank.withValues(names.toArray(String[]::new))
        : blank.withNumValues(size);
  }

  /** The classes themselves if they are all numbers, and otherwise their positions. */
  private static double[] valuesOf(List<String> classes) {
    try {
      double[] values =
          classes.stream().mapToDouble(c -> new BigDecimal(c).doubleValue()).toArray();
      if (Arrays.stream(values).map(v -> v + 0.0).distinct().count() == values.length) {
        return values;
      }
    } catch (NumberFormatException words) {
      // They go by position.
    }
    return IntStream.range(0, classes.size()).asDoubleStream().toArray();
  }

  /** Unlike ln p, these still rank the rows whose probability rounds to 1. */
  private static double[] centredLogs(Predictions predictions, int row, int[] places, int size) {
    double[] logs = new double[places.length];
    Arrays.setAll(logs, k -> predictions.logProbability(row, k));
    double mean = Arrays.stream(logs).filter(Double::isFinite).average().orElse(0);
    Arrays.setAll(logs, k -> logs[k] - mean);
    return placed(logs, places, size, Double.NEGATIVE_INFINITY);
  }

  private static double[] placed(double[] values, int[] places, int size, double absent) {
    double[] all = new double[size];
    Arrays.fill(all, absent);
    for (int k = 0; k < places.length; k++) {
      all[places[k]] = values[k];
    }
    return all;
  }

  StructType appendedTo(StructType schema) {
    StructType all = schema;
    for (StructField field : fields) {
      if (List.of(all.fieldNames()).contains(field.name())) {
        throw new InputException(
            Code.WOULD_OVERWRITE,
            "The data already has a column '%s'. Rename it or drop it.",
            field.name());
      }
      all = all.add(field);
    }
    return all;
  }

  /** The cells of each row. */
  IntFunction<Object[]> of(Answers answers) {
    return cells.of(answers);
  }
}
