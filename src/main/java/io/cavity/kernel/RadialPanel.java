package io.cavity.kernel;

import io.cavity.kernel.matrix.Decay;
import io.cavity.numerics.Vectors;
import java.util.function.UnaryOperator;

/** A {@link RadialKernel}, by ‖u − v‖² = ‖u‖² + ‖v‖² − 2 u·v. */
final class RadialPanel extends ProductPanel {
  private final RadialKernel kernel;
  private final double[] squaredDistances;
  private final double[] scratch;

  /** Of Matérn 5/2: 2t and exp(−t), with t = √5 ‖u − v‖. */
  private final double[] twice;

  private final double[] decays;

  RadialPanel(RadialKernel kernel, Span span, UnaryOperator<double[]> gather) {
    super(span, gather);
    this.kernel = kernel;
    this.squaredDistances = new double[norms.length];
    this.scratch = new double[norms.length];
    this.twice = new double[norms.length];
    this.decays = new double[norms.length];
  }

  @Override
  public void values(int column, double[] into) {
    int top = span.top();
    double vv = span.columns().norms()[column];
    readDots(column, into);
    expand(norms, vv, into, top, squaredDistances);
    mendNear(column, vv);
    if (kernel instanceof Rbf) {
      Decay.of(squaredDistances, top, into, scratch);
    } else if (kernel instanceof Matern52) {
      Matern52.values(squaredDistances, top, twice, decays, into);
    } else {
      for (int i = top; i < into.length; i++) {
        into[i] = kernel.value(squaredDistances[i]);
      }
    }
  }

  private void mendNear(int column, double vv) {
    for (int i = nextNear(squaredDistances, norms, vv, span.top());
        i < norms.length;
        i = nextNear(squaredDistances, norms, vv, i + 1)) {
      squaredDistances[i] = exactSquaredDistance(i, column);
    }
  }

  private static int nextNear(double[] squared, double[] uu, double vv, int from) {
    for (int i = from; i < squared.length; i++) {
      if (!(squared[i] > NEAR * (uu[i] + vv))) {
        return i;
      }
    }
    return squared.length;
  }

  @Override
  public void addSlopes(int column, double[] values, double[] weights) {
    int top = span.top();
    if (kernel instanceof Matern52) {
      Matern52.timesSlopes(twice, decays, top, weights);
    } else {
      for (int i = top; i < weights.length; i++) {
        double squared = squaredDistances[i];
        weights[i] *= squared == 0 ? 0 : kernel.slope(squared, values[i]);
      }
    }
    weights[column] = 0;
    Vectors.add(normWeights, 1, weights, top, weights.length);
    normWeights[column] += Vectors.sum(weights, top, weights.length);
    Vectors.scale(-2, weights, top, weights);
    writeDotWeights(column, weights);
  }

  // It has a method to itself, so that it is compiled to vector instructions.
  private static void expand(double[] uu, double vv, double[] uv, int from, double[] into) {
    for (int i = from; i < into.length; i++) {
      into[i] = uu[i] + vv - 2 * uv[i];
    }
  }
}
