package io.cavity.query;

import io.cavity.inference.Fields;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Signs;
import io.cavity.model.Predictions;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Locale;

/** How a row's worth is scored. Higher is better. */
public enum Rule {
  /**
   * The runner-up's probability over the best class's, which is 1 on a boundary. For two classes it
   * picks the smallest |mean|/√(variance + v), which is the thesis's rule.
   */
  UNCERTAINTY,
  /** The mutual information of label and field in bits, summed over the fields. */
  INFORMATION,
  /** The chance that two draws from the posterior name different classes. */
  COMMITTEE;

  double[] scores(Predictions predictions, Likelihood likelihood, long seed) {
    List<Fields> fields = predictions.fields();
    return switch (this) {
      case UNCERTAINTY ->
          Vectors.of(predictions.size(), i -> closeness(predictions, likelihood, i));
      case INFORMATION ->
          Vectors.of(
              predictions.size(),
              i ->
                  Vectors.sum(
                      fields.size(),
                      k ->
                          Information.bits(
                              likelihood, fields.get(k).means()[i], fields.get(k).variances()[i])));
      case COMMITTEE -> new PosteriorVote(fields, seed).disagreements();
    };
  }

  private static double closeness(Predictions predictions, Likelihood likelihood, int row) {
    int classes = predictions.classes().size();
    if (classes < 2) {
      Fields only = predictions.fields().get(0);
      return Math.exp(
          -Math.abs(
              only.logZ(row, Signs.term(likelihood, 1))
                  - only.logZ(row, Signs.term(likelihood, -1))));
    }
    int best = predictions.choice(row);
    double second = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < classes; k++) {
      second = k == best ? second : Math.max(second, predictions.logProbability(row, k));
    }
    return Math.exp(second - predictions.logProbability(row, best));
  }

  /** The name in options. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
