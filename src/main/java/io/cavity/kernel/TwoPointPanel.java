package io.cavity.kernel;

/** The slow way in: any kernel, a pair of rows at a time. */
final class TwoPointPanel implements Panel {
  private final Kernel kernel;
  private final Span span;
  private final double[] slopes;

  TwoPointPanel(Kernel kernel, Span span, int lengthScales) {
    this.kernel = kernel;
    this.span = span;
    this.slopes = new double[lengthScales];
  }

  @Override
  public void values(int column, double[] into) {
    double[] v = span.columns().points()[column];
    for (int i = span.top(); i < into.length; i++) {
      into[i] = kernel.value(span.rows().points()[i], v);
    }
  }

  @Override
  public void addSlopes(int column, double[] values, double[] weights) {
    double[] v = span.columns().points()[column];
    int width = v.length / slopes.length;
    for (int i = column; i < weights.length; i++) {
      for (int c = 0; c < slopes.length; c++) {
        slopes[c] -=
            weights[i] * kernel.stretch(span.rows().points()[i], v, c * width, (c + 1) * width);
      }
    }
  }

  @Override
  public double[] slopes() {
    return slopes;
  }

  @Override
  public void close() {
    // Nothing is held outside the heap.
  }
}
