package io.cavity.spark;

import io.cavity.fit.Model;
import io.cavity.table.encoding.LabelKind;
import java.util.Optional;
import org.apache.spark.ml.Estimator;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.DefaultParamsReader;
import org.apache.spark.ml.util.DefaultParamsWritable;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.types.StructType;

/**
 * As {@link CavityClassifier}, for a label that is a measurement or a count.
 *
 * <pre>{@code
 * CavityRegressionModel model = new CavityRegressor().setInterval(0.9).fit(training);
 * }</pre>
 */
public final class CavityRegressor extends Estimator<CavityRegressionModel>
    implements FitParams<CavityRegressor>, NumberParams<CavityRegressor>, DefaultParamsWritable {
  private final String uid;

  public CavityRegressor() {
    this(Identifiable.randomUID("cavity"));
  }

  public CavityRegressor(String uid) {
    this.uid = uid;
    ParamSettings.setDefaults(this);
  }

  public static MLReader<CavityRegressor> read() {
    return new DefaultParamsReader<>();
  }

  public static CavityRegressor load(String path) {
    return read().load(path);
  }

  /** Every option of a fit to a number is among them, also one that has no accessor. */
  @Override
  public Param<?>[] params() {
    return OptionParams.all(this, super.params());
  }

  @Override
  public CavityRegressionModel fit(Dataset<?> data) {
    transformSchema(data.schema());
    Model fitted = ClusterFit.run(this, data, Optional.of(LabelKind.NUMBER));
    CavityRegressionModel model =
        new CavityRegressionModel(uid, SharedModel.of(fitted), fitted.notices());
    return copyValues(model, ParamMap.empty()).setParent(this);
  }

  @Override
  public StructType transformSchema(StructType schema) {
    ClusterFit.layout(this, schema, 0);
    return ScoreColumns.ofNumber(this).appendedTo(schema);
  }

  @Override
  public CavityRegressor copy(ParamMap extra) {
    return copyValues(new CavityRegressor(uid), extra);
  }

  @Override
  public String uid() {
    return uid;
  }
}
