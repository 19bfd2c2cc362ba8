package io.cavity.spark;

import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/**
 * The parameters that any estimator hands on to its model. Read one with {@code getOrDefault}.
 *
 * @param <S> the stage that has them
 */
public interface StageParams<S> extends Params {
  default Param<String> featuresCol() {
    return new Param<>(
        this, "featuresCol", "The vector of inputs, where columns are not read by name.");
  }

  default Param<String> predictionCol() {
    return new Param<>(
        this,
        "predictionCol",
        "Gets a number's mean; or the class, or its position if the classes are not numbers. Empty leaves it out.");
  }

  default Param<String> backend() {
    return new Param<>(this, "backend", "auto, openblas or ejml.");
  }

  default S setFeaturesCol(String value) {
    return with(featuresCol(), value);
  }

  default S setPredictionCol(String value) {
    return with(predictionCol(), value);
  }

  default S setBackend(String value) {
    return with(backend(), value);
  }

  /** As {@code set}, but it returns the stage as what it is. */
  @SuppressWarnings("unchecked")
  default <T> S with(Param<T> param, T value) {
    return (S) set(param, value);
  }
}
