package io.cavity.spark;

import java.util.List;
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
    implements FitParams<CavityClassifier>, DefaultParamsWritable {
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
    return copyValues(ClusterFit.run(this, data), ParamMap.empty()).setParent(this);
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

  public CavityClassifier setLabelCol(String value) {
    return with(labelCol(), value);
  }

  public CavityClassifier setWeightCol(String value) {
    return with(weightCol(), value);
  }

  public CavityClassifier setCountsCol(String value) {
    return with(countsCol(), value);
  }

  public CavityClassifier setInputCols(String... value) {
    return with(inputCols(), value.clone());
  }

  public CavityClassifier setCategoricalCols(String... value) {
    return with(categoricalCols(), value.clone());
  }

  public CavityClassifier setExactLabels(boolean value) {
    return with(exactLabels(), value);
  }

  public CavityClassifier setScale(String value) {
    return with(scale(), value);
  }

  public CavityClassifier setKernel(String value) {
    return with(kernel(), value);
  }

  public CavityClassifier setDegree(int value) {
    return with(degree(), value);
  }

  public CavityClassifier setLengthScale(double value) {
    return with(lengthScale(), value);
  }

  public CavityClassifier setVariance(double value) {
    return with(variance(), value);
  }

  public CavityClassifier setBias(double value) {
    return with(bias(), value);
  }

  public CavityClassifier setNoise(double value) {
    return with(noise(), value);
  }

  public CavityClassifier setTuneNoise(boolean value) {
    return with(tuneNoise(), value);
  }

  public CavityClassifier setFlip(double value) {
    return with(flip(), value);
  }

  public CavityClassifier setTuneFlip(boolean value) {
    return with(tuneFlip(), value);
  }

  public CavityClassifier setArd(boolean value) {
    return with(ard(), value);
  }

  public CavityClassifier setTune(String value) {
    return with(tune(), value);
  }

  public CavityClassifier setClassWeight(String value) {
    return with(classWeight(), value);
  }

  public CavityClassifier setTolerance(double value) {
    return with(tolerance(), value);
  }

  public CavityClassifier setMaxIterations(int value) {
    return with(maxIterations(), value);
  }

  public CavityClassifier setSeed(long value) {
    return with(seed(), value);
  }

  public CavityClassifier setBasis(int value) {
    return with(basis(), value);
  }

  public CavityClassifier setBasisFrom(String value) {
    return with(basisFrom(), value);
  }

  public CavityClassifier setSampleRows(int value) {
    return with(sampleRows(), value);
  }
}
