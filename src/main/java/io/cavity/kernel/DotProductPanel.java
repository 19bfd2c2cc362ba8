package io.cavity.kernel;

import java.util.function.UnaryOperator;

/** A {@link DotProductKernel}. Equal rows get exactly u·v = ‖u‖² = ‖v‖². */
final class DotProductPanel extends ProductPanel {
  private final DotProductKernel kernel;
  private final double[] dots;

  DotProductPanel(DotProductKernel kernel, Span span, UnaryOperator<double[]> gather) {
    super(span, gather);
    this.kernel = kernel;
    this.dots = new double[norms.length];
  }

  @Override
  public void values(int column, double[] into) {
    readDots(column, dots);
    double vv = span.columns().norms()[column];
    for (int i = span.top(); i < into.length; i++) {
      double sum = norms[i] + vv;
      if (sum - 2 * dots[i] < NEAR * sum) {
        dots[i] = (sum - exactSquaredDistance(i, column)) / 2;
      }
      into[i] = kernel.value(dots[i], norms[i], vv);
    }
  }

  @Override
  public void addSlopes(int column, double[] values, double[] weights) {
    double vv = norms[column];
    for (int i = span.top(); i < weights.length; i++) {
      // No length scale moves the zero row, whose slope in the norm may be infinite.
      if (norms[i] > 0) {
        normWeights[i] += weights[i] * kernel.slopeInNorm(dots[i], norms[i], vv);
      }
      if (vv > 0) {
        normWeights[column] += weights[i] * kernel.slopeInNorm(dots[i], vv, norms[i]);
      }
      weights[i] *= norms[i] > 0 && vv > 0 ? kernel.slopeInDot(dots[i], norms[i], vv) : 0;
    }
    writeDotWeights(column, weights);
  }
}
