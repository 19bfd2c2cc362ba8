package io.cavity.kernel;

/**
 * Internal: the derivatives of a number in the logarithms of a {@link Covariance}'s numbers.
 *
 * @param lengthScales in each ln ℓ of each term
 * @param variances in ln s of each term
 * @param bias in ln b
 * @param overall in the logarithm of a factor that multiplies all of K
 */
public record Slopes(double[][] lengthScales, double[] variances, double bias, double overall) {}
