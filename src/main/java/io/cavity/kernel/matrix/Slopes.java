package io.cavity.kernel.matrix;

import io.cavity.numerics.Vectors;

/**
 * The derivatives of a number in a covariance's parameters.
 *
 * @param byValue in the coordinate of each value: term by term as declared, and then in ln b
 * @param overall in the logarithm of a factor that multiplies all of K
 */
public record Slopes(double[] byValue, double overall) {
  /** The symmetric W of slopes ½ tr(W ∂K), column by column. */
  @FunctionalInterface
  public interface Weights {
    /** Gives column j from row j down. */
    void column(int j, double[] into);
  }

  public Slopes plus(Slopes other) {
    return new Slopes(Vectors.plus(byValue, 1, other.byValue), overall + other.overall);
  }

  public Slopes times(double factor) {
    return new Slopes(Vectors.times(factor, byValue), factor * overall);
  }
}
