package io.cavity.spark;

import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The parameters that an estimator hands on to its model. Read one with {@code getOrDefault}.
 *
 * @param <S> the stage that has them
 */
public interface ColumnParams<S> extends Params {
  default Param<String> featuresCol() {
    return new Param<>(
        this, "featuresCol", "The vector of inputs, where columns are not read by name.");
  }

  default Param<String> rawPredictionCol() {
    return new Param<>(
        this,
        "rawPredictionCol",
        "Gets the log probabilities, less their mean. Empty leaves it out.");
  }

  default Param<String> probabilityCol() {
    return new Param<>(this, "probabilityCol", "Gets the probabilities. Empty leaves it out.");
  }

  default Param<String> predictionCol() {
    return new Param<>(
        this,
        "predictionCol",
        "Gets the class, or its position if the classes are not numbers. Empty leaves it out.");
  }

  default Param<String> predictedLabelCol() {
    return new Param<>(this, "predictedLabelCol", "Gets the class as text. Empty leaves it out.");
  }

  default Param<String> backend() {
    return new Param<>(this, "backend", "auto, openblas or ejml.");
  }

  default DoubleArrayParam thresholds() {
    return new DoubleArrayParam(
        this,
        "thresholds",
        "One for each class. The prediction is the class of largest probability over threshold.");
  }

  default S setFeaturesCol(String value) {
    return with(featuresCol(), value);
  }

  default S setRawPredictionCol(String value) {
    return with(rawPredictionCol(), value);
  }

  default S setProbabilityCol(String value) {
    return with(probabilityCol(), value);
  }

  default S setPredictionCol(String value) {
    return with(predictionCol(), value);
  }

  default S setPredictedLabelCol(String value) {
    return with(predictedLabelCol(), value);
  }

  default S setBackend(String value) {
    return with(backend(), value);
  }

  default S setThresholds(double... value) {
    return with(thresholds(), value.clone());
  }

  /** As {@code set}, but it returns the stage as what it is. */
  @SuppressWarnings("unchecked")
  default <T> S with(Param<T> param, T value) {
    return (S) set(param, value);
  }
}
