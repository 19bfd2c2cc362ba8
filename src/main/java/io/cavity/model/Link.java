package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.inference.Likelihood;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * From fields to class probabilities. Two classes have one field, and the likelihood gives their
 * probabilities. More classes have one field each, and get softmax(c · logit p_k). Either way the
 * result is then moved from the training shares to the priors.
 *
 * @param sharpness c
 * @param shares each class's share of the training rows
 * @param priors each class's share where the model is used
 * @param exposures the share of the rows that each class's field has learnt. A class that came late
 *     to a stream missed rows that were not of it, so its odds are cut in proportion.
 */
record Link(
    Likelihood likelihood, double sharpness, double[] shares, double[] priors, double[] exposures)
    implements Serializable {
  /** Logits are capped here, where a field without noise or variance would make them infinite. */
  private static final double CERTAIN = 1e12;

  Link(Likelihood likelihood, double sharpness, double[] shares, double[] priors) {
    this(likelihood, sharpness, shares, priors, Vectors.of(shares.length, k -> 1));
  }

  /** The link whose c suits these leave-one-out fields. */
  Link calibratedOn(List<Fields> fields, int[] labels) {
    double[][] logits = logits(fields);
    return with(Calibration.minimising(c -> Calibration.loss(c, logits, labels), labels.length));
  }

  Link with(Calibration calibration) {
    return new Link(likelihood, calibration.sharpness(), shares, priors, exposures);
  }

  double[][] logits(List<Fields> fields) {
    double[][] logits = new double[fields.get(0).count()][];
    Arrays.setAll(logits, row -> scores(fields, row));
    return logits;
  }

  /** A lone class stands against those not yet seen, so its probability is below 1. */
  double[] logProbabilities(List<Fields> fields, int row) {
    double[] scores = scores(fields, row);
    return scores.length < 2
        ? scores
        : normalised(
            Vectors.of(
                scores.length,
                k ->
                    sharpness * scores[k]
                        + Math.log(exposures[k] * (shares[k] > 0 ? priors[k] / shares[k] : 1))));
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
        .orElse(-1);
  }

  /** Each logit, or ln p where there is one field. */
  double[] scores(List<Fields> fields, int row) {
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
        ? (k == shares.length - 1 ? 1 : -1) * fields.get(0).margin(row, likelihood)
        : fields.get(k).margin(row, likelihood);
  }

  /** The logarithm of softmax. */
  static double[] normalised(double[] scores) {
    double top = Arrays.stream(scores).max().orElseThrow();
    double logSum = Math.log(Vectors.sum(scores.length, k -> Math.exp(scores[k] - top)));
    return Vectors.of(scores.length, k -> scores[k] - top - logSum);
  }
}
