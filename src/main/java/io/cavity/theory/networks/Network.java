package io.cavity.theory.networks;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * A committee of K sign units with N(0, 1) weights and no thresholds. The label is their majority,
 * −1 or 1, or 0 for a tie. The learners assume input components that are centred, uncorrelated and
 * of one scale, which may be any.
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

  public List<Integer> labels() {
    return units % 2 == 0 ? List.of(-1, 0, 1) : List.of(-1, 1);
  }

  VoteLikelihood likelihood() {
    return wiring == Wiring.TREE ? new TreeLikelihood(units, flip) : new FullLikelihood(units);
  }

  /** M, the number of inputs that one unit sees. */
  int width(int size) {
    int shares = shares();
    Require.that(size >= 2 * shares, "{size}", "at least " + 2 * shares, size);
    Require.that(size % shares == 0, "{size}", "a multiple of the " + units + " units", size);
    return size / shares;
  }

  /** The number of parts into which an input is cut. */
  int shares() {
    return wiring == Wiring.TREE ? units : 1;
  }

  /** What each unit sees, scaled to length 1, which changes no label. */
  double[][] split(double[] input, int size) {
    if (input.length != size) {
      throw new InputException(
          Code.BAD_VALUE, "Each input must have %s values, not %s.", size, input.length);
    }
    int width = width(size);
    double[][] seen = new double[units][];
    for (int k = 0; k < units; k++) {
      seen[k] =
          k < shares() ? direction(Arrays.copyOfRange(input, k * width, (k + 1) * width)) : seen[0];
    }
    return seen;
  }

  private static double[] direction(double[] x) {
    double largest = Vectors.maxAbs(x);
    if (!(largest > 0 && Double.isFinite(largest))) {
      throw new InputException(
          Code.BAD_VALUE, "The values that a unit sees must be finite and not all 0.");
    }
    double[] bounded = Vectors.of(x.length, i -> x[i] / largest);
    return Vectors.times(1 / Math.sqrt(Vectors.dot(bounded, bounded)), bounded);
  }

  void requireLabel(int label) {
    if (!labels().contains(label)) {
      throw new InputException(
          Code.UNKNOWN_CLASS, "A label must be one of %s, not %s.", labels(), label);
    }
  }

  void requireSupport(Training training) {
    if (wiring == Wiring.FULL && training != Training.TAP && training != Training.ONLINE) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          training.isBatch()
              ? "{learner} must be tap when {machine} is fully connected."
              : "{algorithm} must be batch or online when {machine} is fully connected.");
    }
  }
}
