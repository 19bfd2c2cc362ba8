package io.cavity.spark;

import io.cavity.option.Options;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.StringArrayParam;

/**
 * The parameters of a fit that have an accessor; {@code getParam} finds any other. One that is not
 * set has the command line's default.
 */
public interface FitParams<S> extends ColumnParams<S> {
  default Param<String> labelCol() {
    return new Param<>(this, "labelCol", "The column to predict: numbers, strings or booleans.");
  }

  default StringArrayParam inputCols() {
    return new StringArrayParam(
        this, "inputCols", "Columns to read by name, in place of featuresCol.");
  }

  default Param<String> weightCol() {
    return new Param<>(this, "weightCol", Options.WEIGHT.help());
  }

  default Param<String> countsCol() {
    return new Param<>(this, "countsCol", Options.COUNTS.help());
  }

  default StringArrayParam categoricalCols() {
    return new StringArrayParam(this, "categoricalCols", Options.CATEGORICAL.help());
  }

  default BooleanParam exactLabels() {
    return new BooleanParam(this, "exactLabels", Options.EXACT_LABELS.help());
  }

  default Param<String> scale() {
    return new Param<>(this, "scale", Options.SCALE.help());
  }

  default Param<String> kernel() {
    return new Param<>(
        this,
        "kernel",
        "A name, or a sum or product such as rbf+perceptron. Default: as on the command line.");
  }

  default IntParam degree() {
    return new IntParam(this, "degree", Options.DEGREE.help());
  }

  default DoubleParam lengthScale() {
    return new DoubleParam(this, "lengthScale", "Hold the length scale. Default: tuned.");
  }

  default DoubleParam variance() {
    return new DoubleParam(this, "variance", "Hold the kernel's variance. Default: tuned.");
  }

  default DoubleParam bias() {
    return new DoubleParam(this, "bias", Options.BIAS.help());
  }

  default DoubleParam noise() {
    return new DoubleParam(this, "noise", "Field noise, from 0. Default: 1.");
  }

  default BooleanParam tuneNoise() {
    return new BooleanParam(this, "tuneNoise", "Tune the noise instead of the variance.");
  }

  default DoubleParam flip() {
    return new DoubleParam(this, "flip", "The share of wrong labels, below 0.5. Default: 0.");
  }

  default BooleanParam tuneFlip() {
    return new BooleanParam(this, "tuneFlip", "Tune the share of wrong labels.");
  }

  default BooleanParam ard() {
    return new BooleanParam(this, "ard", "One length scale for each column.");
  }

  default Param<String> tune() {
    return new Param<>(this, "tune", Options.TUNE.help());
  }

  default Param<String> classWeight() {
    return new Param<>(
        this, "classWeight", "How common the classes will be in use: balanced, or No=0.9,Yes=0.1.");
  }

  default DoubleParam tolerance() {
    return new DoubleParam(this, "tolerance", Options.TOLERANCE.help());
  }

  default IntParam maxIterations() {
    return new IntParam(this, "maxIterations", "The limit on sweeps. Default: 200.");
  }

  default LongParam seed() {
    return new LongParam(this, "seed", "Seeds the sample and the basis. Default: 0.");
  }

  default IntParam basis() {
    return new IntParam(this, "basis", "The number of basis points.");
  }

  default Param<String> basisFrom() {
    return new Param<>(this, "basisFrom", OptionParams.BASIS_FROM.help());
  }

  default IntParam sampleRows() {
    return new IntParam(this, "sampleRows", OptionParams.SAMPLE_ROWS.help());
  }
}
