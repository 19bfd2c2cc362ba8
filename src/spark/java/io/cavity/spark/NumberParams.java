package io.cavity.spark;

import org.apache.spark.ml.param.DoubleArrayParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.Param;

/**
 * The parameters that a regressor hands on to its model.
 *
 * @param <S> the stage that has them
 */
public interface NumberParams<S> extends StageParams<S> {
  default Param<String> deviationCol() {
    return new Param<>(
        this, "deviationCol", "Gets the standard deviation of a new outcome. Empty leaves it out.");
  }

  default DoubleParam interval() {
    return new DoubleParam(
        this,
        "interval",
        "The level of an interval for a new outcome, such as 0.9. Default: none.");
  }

  default Param<String> lowCol() {
    return new Param<>(this, "lowCol", "Gets the start of the interval. Empty leaves it out.");
  }

  default Param<String> highCol() {
    return new Param<>(this, "highCol", "Gets the end of the interval. Empty leaves it out.");
  }

  default DoubleArrayParam quantileProbabilities() {
    return new DoubleArrayParam(
        this, "quantileProbabilities", "The levels of quantiles of a new outcome. Default: none.");
  }

  default Param<String> quantilesCol() {
    return new Param<>(
        this, "quantilesCol", "Gets a vector of those quantiles. Empty leaves it out.");
  }

  default S setDeviationCol(String value) {
    return with(deviationCol(), value);
  }

  default S setInterval(double value) {
    return with(interval(), value);
  }

  default S setLowCol(String value) {
    return with(lowCol(), value);
  }

  default S setHighCol(String value) {
    return with(highCol(), value);
  }

  default S setQuantileProbabilities(double... value) {
    return with(quantileProbabilities(), value.clone());
  }

  default S setQuantilesCol(String value) {
    return with(quantilesCol(), value);
  }
}
