package io.cavity.model;

import io.cavity.numerics.Vectors;
import io.cavity.tuning.Columns;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameters;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How much a column matters under ARD.
 *
 * @param share its part of Σ s · (the column's variance)/ℓ² over all columns and terms
 */
public record Relevance(String column, double share) {
  static List<Relevance> rank(Hyperparameters settings, Columns columns, double[][] rows) {
    if (settings.of(Kind.LENGTH_SCALE, 0).get(0).column().isEmpty()) {
      return List.of();
    }
    double[] spreads = columns.variances(rows);
    double[] weights = new double[spreads.length];
    for (int term = 0; term < settings.kernel().kernels().size(); term++) {
      double variance = settings.of(Kind.VARIANCE, term).get(0).value();
      List<Hyperparameter> scales = settings.of(Kind.LENGTH_SCALE, term);
      for (int c = 0; c < weights.length; c++) {
        weights[c] += variance * spreads[c] / Math.pow(scales.get(c).value(), 2);
      }
    }
    double total = Vectors.sum(weights.length, c -> weights[c]);
    return IntStream.range(0, weights.length)
        .mapToObj(c -> new Relevance(columns.names().get(c), total > 0 ? weights[c] / total : 0))
        .sorted(Comparator.comparingDouble(Relevance::share).reversed())
        .toList();
  }
}
