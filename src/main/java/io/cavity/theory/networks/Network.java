package io.cavity.theory.networks;

import io.cavity.Require;
import io.cavity.numerics.Vectors;
import java.util.Arrays;

/**
 * A committee of K sign units with N(0, 1) weights and no thresholds. The label is their majority,
 * −1 or 1, or 0 for a tie.
 *
 * @param flip κ, the probability that a label is reversed
 */
public record Network(Wiring wiring, int units, double flip) {
  private static final int MOST_UNITS = 501;

  public Network {
    Require.that(flip >= 0 && flip < 0.5, "{flip}", "at least 0 and below 0.5", flip);
    if (wiring == Wiring.TREE) {
      boolean valid = units % 2 == 1 && units <= MOST_UNITS;
      Require.that(valid, "{units}", "odd and from 1 to " + MOST_UNITS + " for a tree", units);
    } else {
      Require.that(units == 2 || units == 3, "{units}", "2 or 3 when fully connected", units);
      Require.that(flip == 0, "{flip}", "0 for the fully connected machine", flip);
    }
  }

  public static Network perceptron(double flip) {
    return new Network(Wiring.TREE, 1, flip);
  }

  VoteLikelihood likelihood() {
    return wiring == Wiring.TREE ? new TreeLikelihood(units, flip) : new FullLikelihood(units);
  }

  /** M, the number of inputs that one unit sees. */
  int width(int size) {
    return size / shares();
  }

  /** The number of parts into which an input is cut. */
  int shares() {
    return wiring == Wiring.TREE ? units : 1;
  }

  /** What each unit sees, scaled to length 1, which changes no label. */
  double[][] split(double[] input) {
    int width = width(input.length);
    double[][] seen = new double[units][];
    for (int k = 0; k < units; k++) {
      seen[k] =
          k < shares() ? direction(Arrays.copyOfRange(input, k * width, (k + 1) * width)) : seen[0];
    }
    return seen;
  }

  private static double[] direction(double[] x) {
    double largest = Vectors.maxAbs(x);

    double[] bounded = Vectors.of(x.length, i -> x[i] / largest);
    return Vectors.times(1 / Math.sqrt(Vectors.dot(bounded, bounded)), bounded);
  }
}
