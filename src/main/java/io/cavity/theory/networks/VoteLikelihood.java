package io.cavity.theory.networks;

import io.cavity.numerics.Vectors;

/**
 * The likelihood of a label when the K fields are N(ω, V). A K × K matrix is a flat array of those
 * entries that the wiring lets differ from zero.
 */
interface VoteLikelihood {
  /**
   * The log likelihood and its derivatives.
   *
   * @param logProbability ln Z
   * @param slopes g = ∂ ln Z/∂ω
   * @param curvature the matrix r = −∂g/∂ω
   */
  record Response(double logProbability, double[] slopes, double[] curvature) {}

  Response respond(int label, double[] fields, double[] covariance);

  /** The label of largest Z. */
  int predict(double[] fields, double[] covariance);

  /** V = (I + A)⁻¹, kept positive and bounded when A, far from the solution, is negative. */
  double[] covariance(double[] precision);

  int units();

  /** Whether the fields are independent, so that a matrix has only its diagonal. */
  boolean isDiagonal();

  default int entries() {
    return isDiagonal() ? units() : units() * units();
  }

  default int row(int entry) {
    return isDiagonal() ? entry : entry / units();
  }

  default int column(int entry) {
    return isDiagonal() ? entry : entry % units();
  }

  /** The entry at row k and column k. */
  default int diagonal(int k) {
    return isDiagonal() ? k : k * (units() + 1);
  }

  default double[] identity() {
    return Vectors.of(entries(), i -> row(i) == column(i) ? 1 : 0);
  }

  /** The matrix a aᵀ. */
  default double[] outer(double[] a) {
    return Vectors.of(entries(), i -> a[row(i)] * a[column(i)]);
  }

  default double[] times(double[] matrix, double[] vector) {
    double[] product = new double[vector.length];
    for (int i = 0; i < matrix.length; i++) {
      product[row(i)] += matrix[i] * vector[column(i)];
    }
    return product;
  }

  default double[] product(double[] a, double[] b) {
    return Vectors.of(
        entries(),
        i ->
            isDiagonal()
                ? a[i] * b[i]
                : Vectors.sum(units(), k -> a[row(i) * units() + k] * b[k * units() + column(i)]));
  }
}
