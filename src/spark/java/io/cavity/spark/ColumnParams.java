package io.cavity.spark;

import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.Param;

/**
 * The parameters that a classifier hands on to its model.
 *
 * @param <S> the stage that has them
 */
public interface ColumnParams<S> extends StageParams<S> {
  default Param<String> rawPredictionCol() {
    return new Param<>(
        this,
        "rawPredictionCol",
        "Gets the log probabilities, less their mean. Empty leaves it out.");
  }

  default Param<String> probabilityCol() {
    return new Param<>(this, "probabilityCol", "Gets the probabilities. Empty leaves it out.");
  }

  default Param<String> predictedLabelCol() {
    return new Param<>(this, "predictedLabelCol", "Gets the class as text. Empty leaves it out.");
  }

  default DoubleArrayParam thresholds() {
    return new DoubleArrayParam(
        this,
        "thresholds",
        "One for each class. The prediction is the class of largest probability over threshold.");
  }

  default S setRawPredictionCol(String value) {
    return with(rawPredictionCol(), value);
  }

  default S setProbabilityCol(String value) {
    return with(probabilityCol(), value);
  }

  default S setPredictedLabelCol(String value) {
    return with(predictedLabelCol(), value);
  }

  default S setThresholds(double... value) {
    return with(thresholds(), value.clone());
  }
}
