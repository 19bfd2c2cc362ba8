package io.cavity.spark;

import io.cavity.fit.Model;
import io.cavity.option.Options;
import io.cavity.table.encoding.LabelKind;
import java.util.List;
import java.util.Optional;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.attribute.NominalAttribute;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/**
 * Fits the sparse method to a DataFrame whose rows stay on the executors.
 *
 * <pre>{@code
 * CavityModel model = new CavityClassifier().setBasis(500).fit(training);
 * }</pre>
 *
 * <p>Bad data or settings throw {@link io.cavity.InputException}, and equations that are not solved
 * throw {@link io.cavity.ConvergenceException}.
 */
public final class CavityClassifier extends Estimator<CavityModel>
    implements FitParams<CavityClassifier>, ColumnParams<CavityClassifier>, DefaultParamsWritable {
  private final String uid;

  public CavityClassifier() {
    this(Identifiable.randomUID("cavity"));
  }

  public CavityClassifier(String uid) {
    this.uid = uid;
    ParamSettings.setDefaults(this);
  }

  public static MLReader<CavityClassifier> read() {
    return new DefaultParamsReader<>();
  }

  public static CavityClassifier load(String path) {
    return read().load(path);
  }

  /** Every option of a fit is among them, also one that has no accessor. */
  @Override
  public Param<?>[] params() {
    return OptionParams.all(this, super.params());
  }

  @Override
  public CavityModel fit(Dataset<?> data) {
    transformSchema(data.schema());
    LabelKind kind = isSet(grades()) ? LabelKind.GRADES : LabelKind.CLASSES;
    Model fitted = ClusterFit.run(this, data, Optional.of(kind));
    CavityModel model = new CavityModel(uid, SharedModel.of(fitted), fitted.notices());
    String label = FrameLayout.header(data.schema()).column(getOrDefault(labelCol()));
    if (ClusterFit.attribute(data.schema().apply(label)) instanceof NominalAttribute classes) {
      classes.getNumValues().foreach(count -> model.set(model.declaredClasses(), count));
      classes.values().foreach(names -> model.set(model.classNames(), names));
    }
    return copyValues(model, ParamMap.empty()).setParent(this);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    ClusterFit.layout(this, schema, 0);
    return ScoreColumns.standard(this, List.of(), 0, List.of()).appendedTo(schema);
  }

  @Override
  public CavityClassifier copy(ParamMap extra) {
    return copyValues(new CavityClassifier(uid), extra);
  }

  @Override
  public String uid() {
    return uid;
  }

  public BooleanParam exactLabels() {
    return new BooleanParam(this, "exactLabels", Options.EXACT_LABELS.help());
  }

  public StringArrayParam grades() {
    return new StringArrayParam(this, "grades", Options.GRADES.help());
  }

  public DoubleParam flip() {
    return new DoubleParam(this, "flip", "The share of wrong labels, below 0.5. Default: 0.");
  }

  public BooleanParam tuneFlip() {
    return new BooleanParam(this, "tuneFlip", "Tune the share of wrong labels.");
  }

  public Param<String> classWeight() {
    return new Param<>(
        this, "classWeight", "How common the classes will be in use: balanced, or No=0.9,Yes=0.1.");
  }

  public CavityClassifier setExactLabels(boolean value) {
    return with(exactLabels(), value);
  }

  /** The label is one of these grades, lowest first. Numbers need not be listed. */
  public CavityClassifier setGrades(String... lowestFirst) {
    return with(grades(), lowestFirst.clone());
  }

  public CavityClassifier setFlip(double value) {
    return with(flip(), value);
  }

  public CavityClassifier setTuneFlip(boolean value) {
    return with(tuneFlip(), value);
  }

  public CavityClassifier setClassWeight(String value) {
    return with(classWeight(), value);
  }
}
