package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.inference.Likelihood;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * From fields to class probabilities. Two classes have one field, and the likelihood gives their
 * probabilities. More classes have one field each, and get softmax(c · logit p_k). Either way the
 * result is then moved from the training shares to the priors.
 *
 * @param sharpness c
 * @param shares each class's share of the training rows
 * @param priors each class's share where the model is used
 */
record Link(Likelihood likelihood, double sharpness, double[] shares, double[] priors) {
  /** Logits are capped here, where a field without noise or variance would make them infinite. */
  private static final double CERTAIN = 1e12;

  /** The link whose c gives leave-one-out fields the least log loss, with the penalty 2 ln² c. */
  Link calibratedOn(List<Fields> fields, int[] labels) {
    double[][] logits = new double[labels.length][];
    Arrays.setAll(logits, row -> scores(fields, row));
    Lbfgs.Objective loss = x -> Optional.of(calibrationLoss(x, logits, labels));
    Lbfgs search =
        new Lbfgs(
            new double[] {-5},
            new double[] {5},
            new double[] {4 + 0.2 * labels.length},
            0.5,
            1e-12,
            100);
    double logC = search.minimise(loss, calibrationLoss(new double[1], logits, labels)).x()[0];
    return new Link(likelihood, Math.exp(logC), shares, priors);
  }

  private static Lbfgs.Point calibrationLoss(double[] x, double[][] logits, int[] labels) {
    double c = Math.exp(x[0]);
    double loss = 2 * x[0] * x[0];
    double[] slope = {4 * x[0]};
    for (int row = 0; row < labels.length; row++) {
      double[] scores = Vectors.times(c, logits[row]);
      double[] logP = normalised(scores);
      loss -= logP[labels[row]];
      slope[0] +=
          Vectors.sum(logP.length, k -> Math.exp(logP[k]) * scores[k]) - scores[labels[row]];
    }
    return new Lbfgs.Point(x, loss, () -> slope);
  }

  double[] logProbabilities(List<Fields> fields, int row) {
    double[] scores = scores(fields, row);
    return normalised(
        Vectors.of(scores.length, k -> sharpness * scores[k] + Math.log(priors[k] / shares[k])));
  }

  /**
   * The most probable class. Where rounding makes a tie the fields decide, and then the priors, so
   * that the classes' names play no part.
   */
  int choose(double[] logProbabilities, List<Fields> fields, int row) {
    return IntStream.range(0, logProbabilities.length)
        .boxed()
        .max(
            Comparator.<Integer>comparingDouble(k -> logProbabilities[k])
                .thenComparingDouble(k -> margin(fields, row, k) + 0.0)
                .thenComparingDouble(k -> priors[k])
                .thenComparingInt(k -> -k))
        .orElseThrow();
  }

  private double[] scores(List<Fields> fields, int row) {
    return Vectors.of(
        shares.length,
        k -> {
          double z = margin(fields, row, k);
          double against = fields.size() == 1 ? 0 : likelihood.logProbability(-z);
          return Vectors.clamp(likelihood.logProbability(z) - against, -CERTAIN, CERTAIN);
        });
  }

  private double margin(List<Fields> fields, int row, int k) {
    return fields.size() == 1
        ? (2 * k - 1) * fields.get(0).margin(row, likelihood)
        : fields.get(k).margin(row, likelihood);
  }

  /** The logarithm of softmax. */
  private static double[] normalised(double[] scores) {
    double top = Arrays.stream(scores).max().orElseThrow();
    double logSum = Math.log(Vectors.sum(scores.length, k -> Math.exp(scores[k] - top)));
    return Vectors.of(scores.length, k -> scores[k] - top - logSum);
  }
}
