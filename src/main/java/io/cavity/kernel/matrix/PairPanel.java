package io.cavity.kernel.matrix;

import io.cavity.kernel.PairwiseFunction;

/** The slow way in: any covariance function, a pair of points at a time. */
public final class PairPanel implements Panel {
  private final PairwiseFunction function;
  private final Span span;
  private final double[] slopes;

  public PairPanel(PairwiseFunction function, Span span) {
    this.function = function;
    this.span = span;
    this.slopes = new double[span.parameters()];
  }

  @Override
  public void values(int column, double[] into) {
    for (int i = span.top(); i < into.length; i++) {
      into[i] = function.value(span.rows().get(i), span.columns().get(column));
    }
  }

  @Override
  public void addSlopes(int column, double[] values, double[] weights) {
    for (int i = column; i < weights.length; i++) {
      function.addSlopes(span.rows().get(i), span.columns().get(column), weights[i], slopes);
    }
  }

  @Override
  public double[] slopes() {
    return slopes;
  }
}
