package io.cavity.model;

import io.cavity.fit.Model;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameters;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * How much a column matters.
 *
 * @param share its part of the total over all columns
 */
public record Relevance(String column, double share) {
  private static final int SHUFFLED_ROWS = 200;

  /** The columns, the most relevant first. Empty unless the kernel is auto, forest or has ARD. */
  public static List<Relevance> of(Model model) {
    return model
        .anatomy()
        .map(found -> ranked(model.columns(), found.byColumn()))
        .orElseGet(() -> rank(model.hyperparameters(), model.columns(), model.posterior().rows()));
  }

  /** By Σ s · (the column's variance)/ℓ² over the terms. */
  private static List<Relevance> rank(Hyperparameters settings, Columns columns, double[][] rows) {
    if (!settings.isArd() || settings.kernel().hasForest()) {
      return List.of();
    }
    double[] spreads = columns.variances(rows);
    double[] weights = new double[spreads.length];
    for (int term = 0; term < settings.kernel().kernels().size(); term++) {
      double variance = settings.of(Parameter.VARIANCE, term).get(0).value();
      List<Hyperparameter> scales = settings.of(Parameter.LENGTH_SCALE, term);
      for (int c = 0; c < weights.length && scales.size() == weights.length; c++) {
        weights[c] += variance * spreads[c] / Math.pow(scales.get(c).value(), 2);
      }
    }
    return ranked(columns, weights);
  }

  static List<Relevance> byShuffling(
      Columns columns, double[][] all, long seed, Function<double[][], Predictions> model) {
    if (all.length == 0) {
      return ranked(columns, new double[columns.widths().length]);
    }
    Random random = new Random(seed);
    int[] picks = random.ints(2L * SHUFFLED_ROWS, 0, all.length).toArray();
    double[][] rows =
        IntStream.range(0, SHUFFLED_ROWS).mapToObj(i -> all[picks[i]]).toArray(double[][]::new);
    Predictions before = model.apply(rows);
    double[] moves = new double[columns.widths().length];
    for (int c = 0, at = 0; c < moves.length; at += columns.widths()[c++]) {
      double[][] shuffled = Arrays.stream(rows).map(double[]::clone).toArray(double[][]::new);
      for (int i = 0; i < SHUFFLED_ROWS; i++) {
        System.arraycopy(all[picks[SHUFFLED_ROWS + i]], at, shuffled[i], at, columns.widths()[c]);
      }
      Predictions after = model.apply(shuffled);
      moves[c] =
          Vectors.sum(
              SHUFFLED_ROWS,
              i -> Vectors.maxAbs(Vectors.minus(after.probabilities(i), before.probabilities(i))));
    }
    return ranked(columns, moves);
  }

  private static List<Relevance> ranked(Columns columns, double[] weights) {
    double[] shares = Vectors.shares(weights);
    return IntStream.range(0, weights.length)
        .mapToObj(c -> new Relevance(columns.names().get(c), shares[c]))
        .sorted(Comparator.comparingDouble(Relevance::share).reversed())
        .toList();
  }
}
