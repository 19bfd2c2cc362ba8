package io.cavity.model;

import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * The c in softmax(c · logit p), which has the least log loss under the penalty 2 ln² c.
 *
 * @param curvature of that cost in ln c
 */
record Calibration(double sharpness, double curvature) {
  static final Calibration PRIOR = new Calibration(1, 4);

  private static final double LIMIT = 5;
  private static final double LONGEST_STEP = 0.5;

  /** From each row's logits, predicted without its label. */
  static Calibration of(IntFunction<double[]> logitsOf, int[] labels) {
    double[][] logits = new double[labels.length][];
    Arrays.setAll(logits, logitsOf);
    double curvature = PRIOR.curvature + 0.2 * labels.length;
    Lbfgs search =
        new Lbfgs(
            new double[] {-LIMIT},
            new double[] {LIMIT},
            new double[] {curvature},
            LONGEST_STEP,
            1e-12,
            100);
    Lbfgs.Objective cost = x -> Optional.of(cost(x, logits, labels));
    double logC = search.minimise(cost, cost(new double[1], logits, labels)).x()[0];
    return new Calibration(Math.exp(logC), curvature);
  }

  private static Lbfgs.Point cost(double[] x, double[][] logits, int[] labels) {
    double c = Math.exp(x[0]);
    double loss = 2 * x[0] * x[0];
    double[] slope = {4 * x[0]};
    for (int row = 0; row < labels.length; row++) {
      double[] scores = Vectors.times(c, logits[row]);
      double[] logP = Link.normalised(scores);
      loss -= logP[labels[row]];
      slope[0] += average(scores, logP) - scores[labels[row]];
    }
    return new Lbfgs.Point(x, loss, () -> slope);
  }

  /** One Newton step in ln c for one more row, which is online learning of c. */
  Calibration after(double[] logits, int label) {
    double[] scores = Vectors.times(sharpness, logits);
    double[] logP = Link.normalised(scores);
    double mean = average(scores, logP);
    double firmer =
        curvature + average(Vectors.of(scores.length, k -> Math.pow(scores[k] - mean, 2)), logP);
    double step = Vectors.clamp((scores[label] - mean) / firmer, -LONGEST_STEP, LONGEST_STEP);
    return new Calibration(
        Math.exp(Vectors.clamp(Math.log(sharpness) + step, -LIMIT, LIMIT)), firmer);
  }

  private static double average(double[] values, double[] logP) {
    return Vectors.sum(logP.length, k -> Math.exp(logP[k]) * values[k]);
  }
}
