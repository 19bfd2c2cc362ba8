package io.cavity.spark;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Require;
import io.cavity.fit.Model;
import io.cavity.model.Trainer;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import io.cavity.table.encoding.LabelKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Supplier;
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
import org.jspecify.annotations.Nullable;

/** One fit: a survey of the rows, and then the trainer's sweeps over them. */
final class ClusterFit {

  private ClusterFit() {}

  /** Without a kind of label, its cells decide. */
  static Model run(FitParams<?> params, Dataset<?> data, Optional<LabelKind> kind) {
    try {
      return fit(params, data, kind);
    } catch (Exception e) { // Spark throws its checked exception without declaring it
      // What a task threw reaches the driver inside other exceptions.
      InputException refusal = ExceptionUtils.throwableOfType(e, InputException.class);
      if (refusal != null) {
        throw refusal;
      }
      throw e;
    }
  }

  private static Model fit(FitParams<?> params, Dataset<?> data, Optional<LabelKind> kind) {
    SparkSession spark = data.sparkSession();
    Trainer plain = ParamSettings.trainer(params);
    Optional<Model> source =
        plain
            .settings()
            .given(OptionParams.BASIS_FROM)
            .map(file -> SharedModel.read(spark, file).model(plain.backend()));
    Trainer told = kind.map(plain::presuming).orElse(plain);
    Trainer trainer = source.map(told::basisOf).orElse(told);
    trainer.requireUsefulTo(List.of(trainer.method()));
    int sampleRows = plain.settings().get(OptionParams.SAMPLE_ROWS);
    Require.atLeast("{sample-rows}", 1, sampleRows);

    FrameLayout layout = layout(params, data.schema(), vectorSize(params, data));
    String label = layout.label();
    Optional<Encoding> held = source.map(Model::encoding);
    if (held.isPresent()
        && kind.isPresent()
        && held.get().label().kind().hasClasses() != kind.get().hasClasses()) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "The target of the model of {basis-from} is '%s', not '%s'.",
          held.get().label().kind(),
          kind.get());
    }
    String heldLabel = held.map(Encoding::labelColumn).orElse(label);
    if (!FrameLayout.header(data.schema()).findColumn(heldLabel).equals(Optional.of(label))) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "The model of {basis-from} predicts '%s', not '%s'. Set {label}.",
          heldLabel,
          label);
    }
    JavaRDD<FrameRow> lines = layout.lines(data);
    Schema schema = withNominalInputs(params, data.schema(), trainer.schema());
    Survey first = Survey.of(lines, layout, schema, held, sampleRows, trainer.seed());
    Survey survey = held.isPresent() ? first : first.withoutIdleText(trainer.schema(schema));
    requireFitted(survey.encoding().label().kind());
    OptionalDouble meanWeight =
        schema.hasCounts()
            ? OptionalDouble.empty()
            : OptionalDouble.of(survey.meanWeight(lines, layout));
    Encoding encoding = survey.encoding().withMeanWeight(meanWeight);
    Warnings gathered = Warnings.in(spark);
    Supplier<List<Notice>> notices =
        () ->
            Stream.concat(survey.notices().stream(), gathered.notices().stream())
                .distinct()
                .toList();
    Model fitted;
    try (ClusterShards shards =
        new ClusterShards(lines, layout, encoding, trainer.backend(), gathered)) {
      fitted = trainer.model(shards, encoding, survey.sample(), notices);
    }
    fitted.warnings().forEach(Warnings::log);
    return fitted;
  }

  /** Refuses a kind of label that is not fitted on a cluster. */
  static void requireFitted(LabelKind kind) {
    if (kind == LabelKind.TIME) {
      throw unfitted();
    }
  }

  static InputException unfitted() {
    return new InputException(
        Code.METHOD_CANNOT,
        "Spark does not fit censored times. Fit them on one machine: Spark's predict takes any model.");
  }

  /** The inputs, any weights and last the label; it refuses a DataFrame that lacks them. */
  static FrameLayout layout(FitParams<?> params, StructType schema, int vectorSize) {
    Table header = FrameLayout.header(schema);
    String label = header.column(params.getOrDefault(params.labelCol()));
    String weight = ParamSettings.weights(params).map(header::column).orElse(null);
    if (label.equals(weight)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "Column '%s' is given to both {label} and {weight}.", label);
    }
    List<String> columns = new ArrayList<>(List.of(params.getOrDefault(params.inputCols())));
    String vector =
        params.isSet(params.inputCols()) ? null : params.getOrDefault(params.featuresCol());
    if (vector == null && (params.isSet(params.featuresCol()) || columns.isEmpty())) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "Give the inputs as featuresCol or as inputCols: one of the two.");
    }
    if (columns.contains(label)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS, "The label, '%s', cannot also be one of inputCols.", label);
    }
    if (vector != null && !FrameLayout.isVector(schema, vector)) {
      throw new InputException(
          Code.NO_SUCH_COLUMN,
          "The data has no vector column '%s'. Set featuresCol, or name the inputs in inputCols.",
          vector);
    }
    if (weight != null) {
      columns.removeIf(name -> header.findColumn(name).equals(Optional.of(weight)));
      columns.add(weight);
    }
    columns.add(label);
    return new FrameLayout(schema, vector, vectorSize, columns, weight);
  }

  private static int vectorSize(FitParams<?> params, Dataset<?> data) {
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

  static @Nullable Attribute attribute(StructField column) {
    return column.dataType() instanceof NumericType ? Attribute.fromStructField(column) : null;
  }

  /**
   * Also what the metadata calls nominal, as Spark's trees take it: slots of the vector, or input
   * columns.
   */
  private static Schema withNominalInputs(FitParams<?> params, StructType data, Schema schema) {
    List<String> names = new ArrayList<>(schema.categoricalColumns());
    if (params.isSet(params.inputCols())) {
      Table header = FrameLayout.header(data);
      Stream.of(params.getOrDefault(params.inputCols()))
          .filter(name -> attribute(data.apply(header.column(name))) instanceof NominalAttribute)
          .forEach(names::add);
    } else {
      Attribute[] slots =
          AttributeGroup.fromStructField(data.apply(params.getOrDefault(params.featuresCol())))
              .attributes()
              .getOrElse(() -> new Attribute[0]);
      IntStream.range(0, slots.length)
          .filter(slot -> slots[slot] instanceof NominalAttribute)
          .mapToObj(FrameLayout.elements(slots.length)::get)
          .forEach(names::add);
    }
    return schema.categorical(names);
  }
}
