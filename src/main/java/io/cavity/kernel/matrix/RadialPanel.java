package io.cavity.kernel.matrix;

import io.cavity.kernel.RadialKernel;
import io.cavity.kernel.builtin.Matern52;
import io.cavity.kernel.builtin.Rbf;
import java.util.function.UnaryOperator;

/** A {@link RadialKernel}, by ‖u − v‖² = ‖u‖² + ‖v‖² − 2 u·v. */
public final class RadialPanel extends ProductPanel {
  private final RadialKernel kernel;
  private final double[] squaredDistances;
  private final double[] scratch;
  private final double[] twice;

  public RadialPanel(RadialKernel kernel, Span span, UnaryOperator<double[]> gather) {
    super(span, gather);
    this.kernel = kernel;
    this.squaredDistances = new double[norms.length];
    this.scratch = new double[norms.length];
    this.twice = new double[norms.length];
  }

  @Override
  public void values(int column, double[] into) {
    readDots(column, into);
    double vv = span.columns().norms()[column];
    for (int i = span.top(); i < into.length; i++) {
      double sum = norms[i] + vv;
      double squared = sum - 2 * into[i];
      squaredDistances[i] = squared > NEAR * sum ? squared : exactSquaredDistance(i, column);
    }
    if (kernel instanceof Rbf) {
      Decay.of(squaredDistances, span.top(), into, scratch);
    } else if (kernel instanceof Matern52) {
      matern(into);
    } else {
      for (int i = span.top(); i < into.length; i++) {
        into[i] = kernel.value(squaredDistances[i]);
      }
    }
  }

  /** {@link Matern52#value}, in loops that are vectorised. */
  private void matern(double[] into) {
    int top = span.top();
    for (int i = top; i < into.length; i++) {
      twice[i] = Math.min(Math.sqrt(20 * squaredDistances[i]), 1e4);
    }
    Decay.of(twice, top, into, scratch);
    for (int i = top; i < into.length; i++) {
      into[i] *= 1 + twice[i] * (0.5 + twice[i] * (1.0 / 12));
    }
  }

  @Override
  public void addSlopes(int column, double[] values, double[] weights) {
    double total = 0;
    for (int i = span.top(); i < weights.length; i++) {
      double squared = squaredDistances[i];
      double slope = squared == 0 ? 0 : weights[i] * kernel.slope(squared, values[i]);
      normWeights[i] += slope;
      total += slope;
      weights[i] = -2 * slope;
    }
    normWeights[column] += total;
    writeDotWeights(column, weights);
  }
}
