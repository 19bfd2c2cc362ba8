package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.model.Predictions;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vectors;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The columns that scoring adds to a DataFrame. */
final class ScoreColumns implements Serializable {
  /** Larger whole numbers are taken as the names of classes, not as their indices. */
  private static final int MOST_INDICES = 1_000;

  private interface Cell extends Serializable {
    Object of(Predictions predictions, int row);
  }

  private final List<StructField> fields = new ArrayList<>();
  private final List<Cell> cells = new ArrayList<>();

  private ScoreColumns() {}

  /** Those of the command line's predict. */
  static ScoreColumns plain(List<String> classes) {
    ScoreColumns outputs = new ScoreColumns();
    outputs.add("predicted", DataTypes.StringType, Metadata.empty(), Predictions::label);
    for (int k = 0; k < classes.size(); k++) {
      int position = k;
      outputs.number("p_" + classes.get(k), (p, row) -> Math.exp(p.logProbability(row, position)));
    }
    if (classes.size() <= 2) {
      outputs.number("field_mean", Predictions::fieldMean);
      outputs.number("field_variance", Predictions::fieldVariance);
    }
    return outputs;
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
    ScoreColumns outputs = new ScoreColumns();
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
    return outputs;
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

  private void number(String name, Cell cell) {
    add(name, DataTypes.DoubleType, Metadata.empty(), cell);
  }

  private void add(String name, DataType type, Metadata metadata, Cell cell) {
    if (!name.isEmpty()) {
      fields.add(new StructField(name, type, false, metadata));
      cells.add(cell);
    }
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

  /** The first cells of a row, and then those of its prediction. */
  Row after(Row first, int count, Predictions predictions, int row) {
    Object[] all = new Object[count + cells.size()];
    Arrays.setAll(all, i -> i < count ? first.get(i) : cells.get(i - count).of(predictions, row));
    return RowFactory.create(all);
  }
}
