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
public interface FitParams<S> extends StageParams<S> {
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

  default StringArrayParam textCols() {
    return new StringArrayParam(this, "textCols", Options.TEXT.help());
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
    return new DoubleParam(
        this, "noise", "Field noise. Default: 1 for classes, and tuned for a number.");
  }

  default BooleanParam tuneNoise() {
    return new BooleanParam(this, "tuneNoise", "Tune the noise instead of the variance.");
  }

  default BooleanParam ard() {
    return new BooleanParam(this, "ard", "One length scale for each column.");
  }

  default Param<String> tune() {
    return new Param<>(this, "tune", Options.TUNE.help());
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

  default S setLabelCol(String value) {
    return with(labelCol(), value);
  }

  default S setWeightCol(String value) {
    return with(weightCol(), value);
  }

  default S setCountsCol(String value) {
    return with(countsCol(), value);
  }

  default S setInputCols(String... value) {
    return with(inputCols(), value.clone());
  }

  default S setCategoricalCols(String... value) {
    return with(categoricalCols(), value.clone());
  }

  default S setTextCols(String... value) {
    return with(textCols(), value.clone());
  }

  default S setScale(String value) {
    return with(scale(), value);
  }

  default S setKernel(String value) {
    return with(kernel(), value);
  }

  default S setDegree(int value) {
    return with(degree(), value);
  }

  default S setLengthScale(double value) {
    return with(lengthScale(), value);
  }

  default S setVariance(double value) {
    return with(variance(), value);
  }

  default S setBias(double value) {
    return with(bias(), value);
  }

  default S setNoise(double value) {
    return with(noise(), value);
  }

  default S setTuneNoise(boolean value) {
    return with(tuneNoise(), value);
  }

  default S setArd(boolean value) {
    return with(ard(), value);
  }

  default S setTune(String value) {
    return with(tune(), value);
  }

  default S setTolerance(double value) {
    return with(tolerance(), value);
  }

  default S setMaxIterations(int value) {
    return with(maxIterations(), value);
  }

  default S setSeed(long value) {
    return with(seed(), value);
  }

  default S setBasis(int value) {
    return with(basis(), value);
  }

  default S setBasisFrom(String value) {
    return with(basisFrom(), value);
  }

  default S setSampleRows(int value) {
    return with(sampleRows(), value);
  }
}
