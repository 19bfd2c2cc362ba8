package io.cavity.inference;

import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;

/**
 * The native matrices with which a posterior predicts. Whatever the method, a row has some features
 * f, a field has the mean f·w there, and the labels add fᵀC f′ to the prior covariance of two rows.
 * Threads may share one.
 */
public interface Predictor extends Retained.Resource {
  /** With a column for each row. The caller closes it. */
  Matrix features(double[][] rows);

  /** The w of one field. */
  double[] weights(int field);

  /** Writes X and Y, each of the features' shape, such that XᵀY = FᵀC F for one field. */
  void factors(int field, Matrix features, Matrix x, Matrix y);

  /** Whether fᵀC f′ is the whole covariance, with no prior to add. */
  default boolean includesPrior() {
    return false;
  }
}
