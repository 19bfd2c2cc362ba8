package io.cavity.model;

import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;

/**
 * The c in softmax(c · logit p), which has the least log loss under a penalty on ln² c.
 *
 * @param curvature of that cost in ln c
 */
record Calibration(double sharpness, double curvature) {

  /** The penalty's factor. It is firmer where c only corrects what tuning has overdone. */
  private static final double PENALTY = 2;

  private static final double VALIDATED_PENALTY = 10;

  private static final double LIMIT = 5;
  private static final double LONGEST_STEP = 0.5;

  /** A typical curvature after so many rows. */
  static double curvatureAfter(double rows) {
    return 4 + 0.2 * rows;
  }

  /** The best c, from the {@link #loss} of held-out rows, which have about this curvature. */
  static double minimising(DoubleFunction<double[]> loss, double curvature, boolean isValidated) {
    double penalty = isValidated ? VALIDATED_PENALTY : PENALTY;

    Lbfgs search =
        new Lbfgs(
            new double[] {-LIMIT},
            new double[] {LIMIT},
            new double[] {curvature},
            LONGEST_STEP,
            1e-12 + 5e-15 * curvature,
            100);
    Lbfgs.Objective cost =
        x -> {
          double[] here = loss.apply(Math.exp(x[0]));
          return Optional.of(
              new Lbfgs.Point(
                  x,
                  here[0] + penalty * x[0] * x[0],
                  () -> new double[] {here[1] + 2 * penalty * x[0]}));
        };
    return Math.exp(search.minimise(cost, cost.at(new double[1]).orElseThrow()).x()[0]);
  }

  /** The total log loss at c, and its slope in ln c. */
  static double[] loss(double c, IntFunction<double[]> logits, int[] labels, double[] weights) {
    double[] totals = new double[2];
    for (int row = 0; row < labels.length; row++) {
      double[] scores = Vectors.times(c, logits.apply(row));
      double[] logP = normalised(scores);
      totals[0] -= weights[row] * logP[labels[row]];
      totals[1] += weights[row] * (average(scores, logP) - scores[labels[row]]);
    }
    return totals;
  }

  /** One Newton step in ln c for one more row, which is online learning of c. */
  Calibration after(double[] logits, int label, double weight) {
    double[] scores = Vectors.times(sharpness, logits);
    double[] logP = normalised(scores);
    double mean = average(scores, logP);
    double firmer =
        curvature
            + weight * average(Vectors.of(scores.length, k -> Math.pow(scores[k] - mean, 2)), logP);
    double step =
        Vectors.clamp(weight * (scores[label] - mean) / firmer, -LONGEST_STEP, LONGEST_STEP);
    return new Calibration(
        Math.exp(Vectors.clamp(Math.log(sharpness) + step, -LIMIT, LIMIT)), firmer);
  }

  /** The logarithm of softmax. */
  static double[] normalised(double[] scores) {
    double top = Arrays.stream(scores).max().orElseThrow();
    double logSum = Math.log(Vectors.sum(scores.length, k -> Math.exp(scores[k] - top)));
    return Vectors.of(scores.length, k -> scores[k] - top - logSum);
  }

  private static double average(double[] values, double[] logP) {
    return Vectors.sum(logP.length, k -> Math.exp(logP[k]) * values[k]);
  }
}
