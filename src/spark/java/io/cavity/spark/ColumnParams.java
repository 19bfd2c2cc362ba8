package io.cavity.spark;

import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/** The parameters that an estimator hands on to its model. Read one with {@code getOrDefault}. */
public interface ColumnParams extends Params {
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
}
