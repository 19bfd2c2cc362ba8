package io.cavity.kernel;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Internal: the derivatives of a number in the logarithms of a {@link Covariance}'s numbers.
 *
 * @param lengthScales in each ln ℓ of each term
 * @param variances in ln s of each term
 * @param bias in ln b
 * @param overall in the logarithm of a factor that multiplies all of K
 */
public record Slopes(double[][] lengthScales, double[] variances, double bias, double overall) {
  public Slopes plus(Slopes other) {
    double[][] scales = new double[lengthScales.length][];
    Arrays.setAll(scales, t -> sum(lengthScales[t], other.lengthScales[t]));
    return new Slopes(
        scales, sum(variances, other.variances), bias + other.bias, overall + other.overall);
  }

  private static double[] sum(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] + y[i]).toArray();
  }
}
