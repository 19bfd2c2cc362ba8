package io.cavity.model;

import io.cavity.inference.Fields;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import io.cavity.targets.Scatter;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/**
 * From fields to class probabilities. Two classes have one field, whose log odds the likelihood
 * gives and c multiplies. More classes have one field each, and get softmax(c · logit p_k). Grades
 * have one field, and get softmax(c · ln p_k). In each case the result is then moved from the
 * training shares to the priors.
 *
 * @param sharpness the c of that softmax
 * @param shares each class's share of the training rows
 * @param priors each class's share where the model is used
 * @param exposures the share of the rows that each class's field has learnt. A class that came late
 *     to a stream missed rows that were not of it, so its odds are cut in proportion.
 */
record ClassProbabilities(
    ClassLink link,
    double sharpness,
    double[] shares,
    double[] priors,
    double[] exposures,
    Decision.Rule rule)
    implements Serializable {
  /** Logits are capped here, where a field without noise or variance would make them infinite. */
  private static final double CERTAIN = 1e12;

  /** For any c, the {@link Calibration#loss} of the held-out fields. */
  DoubleFunction<double[]> loss(LeaveOneOut heldOut) {
    return c ->
        heldOut.sum(
            (fields, rows) ->
                Calibration.loss(
                    c,
                    row -> scores(fields, row),
                    IntStream.range(0, rows.count()).map(rows::stratum).toArray(),
                    rows.weights()));
  }

  ClassProbabilities sharpened(double c) {
    return new ClassProbabilities(link, c, shares, priors, exposures, rule);
  }

  boolean areGrades() {
    return link instanceof GradeLink;
  }

  boolean isReweighted() {
    return !Arrays.equals(priors, shares);
  }

  ClassProbabilities deciding(Decision.Rule other) {
    return new ClassProbabilities(link, sharpness, shares, priors, exposures, other);
  }

  /** A lone class stands against those not yet seen, so its probability is below 1. */
  double[] logProbabilities(List<Fields> fields, int row) {
    double[] scores = scores(fields, row);
    return scores.length < 2
        ? scores
        : Calibration.normalised(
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
  int likeliest(double[] logProbabilities, List<Fields> fields, int row) {
    return IntStream.range(0, logProbabilities.length)
        .boxed()
        .max(
            Comparator.<Integer>comparingDouble(k -> logProbabilities[k])
                .thenComparingDouble(k -> link.margin(fields, row, k) + 0.0)
                .thenComparingDouble(k -> priors[k])
                .thenComparingInt(k -> -k))
        .orElse(-1);
  }

  /** Each logit, or ln p where there is one field. */
  double[] scores(List<Fields> fields, int row) {
    return Vectors.of(
        shares.length, k -> Vectors.clamp(link.score(fields, row, k), -CERTAIN, CERTAIN));
  }

  /** Of some rows, the totals that {@code Tally.of} takes. */
  double[] totals(List<Fields> fields, Observations rows) {
    double[] totals = new double[4 * shares.length + 1];
    double[] ofGrades = new double[areGrades() ? shares.length * shares.length + 1 : 0];
    Scatter scatter = Scatter.NONE;
    for (int row = 0; row < rows.count(); row++) {
      double[] logProbabilities = logProbabilities(fields, row);
      int truth = rows.stratum(row);
      double weight = rows.weights()[row];
      int choice = rule.choose(logProbabilities, likeliest(logProbabilities, fields, row));
      int right = choice == truth ? 1 : 0;
      if (areGrades()) {
        GradeErrors.add(ofGrades, truth, choice, logProbabilities, weight);
      }
      totals[4 * truth]++;
      totals[4 * truth + 1] += right;
      totals[4 * truth + 2] += weight;
      totals[4 * truth + 3] += right * weight;
      totals[4 * shares.length] -= weight * logProbabilities[truth];
      scatter = scatter.plus(-weight * logProbabilities[truth], weight);
    }
    return Vectors.join(totals, scatter.sums(), ofGrades);
  }

  /** Of one class against all others, from ln p of each. */
  static double logOdds(double[] logProbabilities, int k) {
    if (logProbabilities.length == 1) {
      return Math.min(CERTAIN, logProbabilities[0] - Math.log(-Math.expm1(logProbabilities[0])));
    }
    double[] others =
        Vectors.of(logProbabilities.length - 1, j -> logProbabilities[j < k ? j : j + 1]);
    int top = Vectors.argMax(others);
    return logProbabilities[k] - others[top] + Calibration.normalised(others)[top];
  }
}
