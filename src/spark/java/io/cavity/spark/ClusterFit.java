package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.ml.attribute.Attribute;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** One fit: a survey of the rows, and then the trainer's sweeps over them. */
final class ClusterFit {
  static final int SAMPLE_ROWS = 50_000;

  private ClusterFit() {}

  static CavityModel run(FitParams params, Dataset<?> data) {
    try {
      return fit(params, data);
    } catch (Exception e) { // Spark throws its checked exception without declaring it
      // What a task threw reaches the driver inside other exceptions.
      InputException refusal = ExceptionUtils.throwableOfType(e, InputException.class);
      if (refusal != null) {
        throw refusal;
      }
      throw e;
    }
  }

  private static CavityModel fit(FitParams params, Dataset<?> data) {
    SparkSession spark = data.sparkSession();
    Trainer plain = ParamSettings.trainer(params);
    Optional<Classifier> source =
        ParamSettings.given(params, params.basisFrom())
            .map(file -> SharedModel.read(spark, file).classifier(plain.backend()));
    Trainer trainer = source.map(plain::basisOf).orElse(plain);
    trainer.requireUsefulTo(List.of(trainer.method()));
    int sampleRows = (int) ParamSettings.given(params, params.sampleRows()).orElse(SAMPLE_ROWS);
    Require.atLeast("{sample-rows}", 1, sampleRows);

    FrameLayout layout = layout(params, data.schema(), vectorSize(params, data));
    String label = layout.names().get(layout.names().size() - 1);
    Optional<Encoding> held = source.map(Classifier::encoding);
    if (held.isPresent()
        && !FrameLayout.header(data.schema())
            .findColumn(held.get().labelColumn())
            .equals(Optional.of(label))) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "The model of {basis-from} predicts '%s', not '%s'. Set {label}.",
          held.get().labelColumn(),
          label);
    }
    JavaRDD<FrameRow> lines =
        data.select(layout.selection().toArray(Column[]::new))
            .javaRDD()
            .map(row -> layout.line(row, 0));
    Survey survey =
        Survey.of(
            lines,
            layout,
            withNominalInputs(params, data.schema(), trainer.schema()),
            held,
            sampleRows,
            trainer.seed());

    Warnings gathered = Warnings.in(spark);
    Classifier fitted;
    try (ClusterShards shards =
        new ClusterShards(lines, layout, survey.encoding(), trainer.backend(), gathered)) {
      fitted =
          trainer.fit(
              shards,
              survey.encoding(),
              survey.sample(),
              () ->
                  Stream.concat(survey.notices().stream(), gathered.notices().stream())
                      .distinct()
                      .toList());
    }
    fitted.warnings().forEach(Warnings::log);
    CavityModel model = new CavityModel(params.uid(), SharedModel.of(fitted), fitted.notices());
    nominal(data.schema().apply(label))
        .ifPresent(
            classes -> {
              classes.getNumValues().foreach(count -> model.set(model.declaredClasses(), count));
              classes.values().foreach(names -> model.set(model.classNames(), names));
            });
    return model;
  }

  /** The inputs and then the label; it refuses a DataFrame that lacks them. */
  static FrameLayout layout(FitParams params, StructType schema, int vectorSize) {
    String label = FrameLayout.header(schema).column(params.getOrDefault(params.labelCol()));
    Optional<String> weight =
        ParamSettings.given(params, params.weightCol())
            .filter(name -> !name.isEmpty())
            .map(FrameLayout.header(schema)::column);
    if (weight.equals(Optional.of(label))) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "Column '%s' is given to both {label} and {weight}.", label);
    }
    Optional<String[]> named = ParamSettings.given(params, params.inputCols());
    if (named.isPresent()) {
      if (params.isSet(params.featuresCol()) || named.get().length == 0) {
        throw new InputException(
            Code.CONFLICTING_SETTINGS,
            "Give the inputs as featuresCol or as inputCols: one of the two.");
      }
      List<String> columns = new ArrayList<>(List.of(named.get()));
      if (columns.contains(label)) {
        throw new InputException(
            Code.CONFLICTING_SETTINGS, "The label, '%s', cannot also be one of inputCols.", label);
      }
      columns.removeIf(
          name -> weight.equals(FrameLayout.header(schema).findColumn(name)) && weight.isPresent());
      return FrameLayout.ofTraining(schema, null, 0, columns, weight, label);
    }
    String vector = params.getOrDefault(params.featuresCol());
    if (!FrameLayout.isVector(schema, vector)) {
      throw new InputException(
          Code.NO_SUCH_COLUMN,
          "The data has no vector column '%s'. Set featuresCol, or name the inputs in inputCols.",
          vector);
    }
    return FrameLayout.ofTraining(schema, vector, vectorSize, List.of(), weight, label);
  }

  private static int vectorSize(FitParams params, Dataset<?> data) {
    if (params.isSet(params.inputCols())) {
      return 0;
    }
    Column vector = FrameLayout.named(params.getOrDefault(params.featuresCol()));
    List<Row> first = data.select(vector).where(vector.isNotNull()).takeAsList(1);
    if (first.isEmpty()) {
      throw new InputException(Code.TOO_FEW_ROWS, "The data has no rows with features.");
    }
    return first.get(0).<Vector>getAs(0).size();
  }

  private static Optional<NominalAttribute> nominal(StructField label) {
    return label.dataType() instanceof NumericType
            && Attribute.fromStructField(label) instanceof NominalAttribute classes
        ? Optional.of(classes)
        : Optional.empty();
  }

  /**
   * Also what the metadata calls nominal, as Spark's trees take it: slots of the vector, or input
   * columns.
   */
  private static Schema withNominalInputs(FitParams params, StructType data, Schema schema) {
    List<String> names = new ArrayList<>(schema.categoricalColumns());
    if (params.isSet(params.inputCols())) {
      Table header = FrameLayout.header(data);
      Stream.of(params.getOrDefault(params.inputCols()))
          .filter(name -> nominal(data.apply(header.column(name))).isPresent())
          .forEach(names::add);
    } else {
      Attribute[] slots =
          AttributeGroup.fromStructField(data.apply(params.getOrDefault(params.featuresCol())))
              .attributes()
              .getOrElse(() -> new Attribute[0]);
      IntStream.range(0, slots.length)
          .filter(slot -> slots[slot] instanceof NominalAttribute)
          .mapToObj(FrameLayout::element)
          .forEach(names::add);
    }
    return schema.categorical(names);
  }
}
