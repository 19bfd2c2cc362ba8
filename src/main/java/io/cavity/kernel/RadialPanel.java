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
      stretch(squaredDistances, top, twice);
      Decay.of(twice, top, decays, scratch);
      matern(twice, decays, top, into);
    } else {
      for (int i = top; i < into.length; i++) {
        into[i] = kernel.value(squaredDistances[i]);
      }
    }
  }

  private void mendNear(int column, double vv) {
    for (int i = span.top(); i < norms.length; i++) {
      if (!(squaredDistances[i] > NEAR * (norms[i] + vv))) {
        squaredDistances[i] = exactSquaredDistance(i, column);
      }
    }
  }

  @Override
  public void addSlopes(int column, double[] values, double[] weights) {
    int top = span.top();
    if (kernel instanceof Matern52) {
      maternSlopes(twice, decays, top, weights);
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

  // Each loop below has a method to itself, so that it is compiled to vector instructions.

  private static void expand(double[] uu, double vv, double[] uv, int from, double[] into) {
    for (int i = from; i < into.length; i++) {
      into[i] = uu[i] + vv - 2 * uv[i];
    }
  }

  private static void stretch(double[] squared, int from, double[] twice) {
    for (int i = from; i < twice.length; i++) {
      twice[i] = Math.min(Math.sqrt(20 * squared[i]), 1e4);
    }
  }

  /** {@link Matern52#value}. */
  private static void matern(double[] twice, double[] decays, int from, double[] into) {
    for (int i = from; i < into.length; i++) {
      into[i] = decays[i] * (1 + twice[i] * (0.5 + twice[i] * (1.0 / 12)));
    }
  }

  /** Multiplies by {@link Matern52#slope}. */
  private static void maternSlopes(double[] twice, double[] decays, int from, double[] weights) {
    for (int i = from; i < weights.length; i++) {
      weights[i] *= decays[i] * (2 + twice[i]) * (-5.0 / 12);
    }
  }
}
