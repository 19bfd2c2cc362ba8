package io.cavity.spark;

import io.cavity.Notice;
import io.cavity.model.Classifier;
import java.util.List;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.ParamMap;
import org.apache.spark.ml.param.StringArrayParam;
import org.apache.spark.ml.util.Identifiable;
import org.apache.spark.ml.util.MLReader;
import org.apache.spark.sql.SparkSession;

/** Scores a DataFrame with any Cavity model of classes, whether it was fitted on Spark or not. */
public final class CavityModel extends ScoringModel<CavityModel>
    implements ColumnParams<CavityModel> {
  CavityModel(String uid, SharedModel shared, List<Notice> notices) {
    super(uid, shared, notices);
    ParamSettings.setDefaults(this);
  }

  public static CavityModel of(Classifier classifier) {
    return new CavityModel(
        Identifiable.randomUID("cavity"), SharedModel.of(classifier.model()), classifier.notices());
  }

  /** Opens an ordinary model file, on any file system that Spark can reach. */
  public static CavityModel loadFile(SparkSession spark, String file) {
    return opened(Identifiable.randomUID("cavity"), spark, file, CavityModel::new);
  }

  /** The model itself, with its classes, hyperparameters and leave-one-out error. */
  public Classifier classifier() {
    return Classifier.of(model()).orElseThrow(() -> otherKind("classes"));
  }

  @Override
  ScoreColumns outputs() {
    return ScoreColumns.standard(
        this,
        classifier().classes(),
        (int) getOrDefault(declaredClasses()),
        List.of(getOrDefault(classNames())));
  }

  @Override
  public CavityModel copy(ParamMap extra) {
    return copyValues(new CavityModel(uid(), shared, notices()), extra).setParent(parent());
  }

  public static MLReader<CavityModel> read() {
    return reader(CavityModel.class, CavityModel::new);
  }

  public static CavityModel load(String path) {
    return read().load(path);
  }

  public IntParam declaredClasses() {
    return new IntParam(this, "declaredClasses", "How many classes the label's metadata gave.");
  }

  public StringArrayParam classNames() {
    return new StringArrayParam(
        this, "classNames", "The names that the label's metadata gave to 0, 1 and so on.");
  }
}
