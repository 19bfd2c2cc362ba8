package io.cavity.spark;

import io.cavity.Notice;
import io.cavity.model.Regressor;
import java.util.List;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.SparkSession;

/** Scores a DataFrame with any Cavity model of a number, whether it was fitted on Spark or not. */
public final class CavityRegressionModel extends ScoringModel<CavityRegressionModel>
    implements NumberParams<CavityRegressionModel> {
  CavityRegressionModel(String uid, SharedModel shared, List<Notice> notices) {
    super(uid, shared, notices);
    ParamSettings.setDefaults(this);
  }

  public static CavityRegressionModel of(Regressor regressor) {
    return new CavityRegressionModel(
        Identifiable.randomUID("cavity"), SharedModel.of(regressor.model()), regressor.notices());
  }

  /** Opens an ordinary model file, on any file system that Spark can reach. */
  public static CavityRegressionModel loadFile(SparkSession spark, String file) {
    return opened(Identifiable.randomUID("cavity"), spark, file, CavityRegressionModel::new);
  }

  /** The model itself, with its hyperparameters and leave-one-out error. */
  public Regressor regressor() {
    return Regressor.of(model()).orElseThrow(() -> otherKind("a number"));
  }

  @Override
  ScoreColumns outputs() {
    regressor();
    return ScoreColumns.ofNumber(this);
  }

  @Override
  public CavityRegressionModel copy(ParamMap extra) {
    return copyValues(new CavityRegressionModel(uid(), shared, notices()), extra)
        .setParent(parent());
  }

  public static MLReader<CavityRegressionModel> read() {
    return reader(CavityRegressionModel.class, CavityRegressionModel::new);
  }

  public static CavityRegressionModel load(String path) {
    return read().load(path);
  }
}
