package io.cavity.model;

import io.cavity.fit.Model;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.table.encoding.CategoryFeature;
import io.cavity.table.encoding.Feature;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameters;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * How much a column matters.
 *
 * @param share its part of the total over all columns
 */
public record Relevance(String column, double share) {
  private static final int SHUFFLED_ROWS = 200;

  /** Unscaled inputs can give more than a sum over the columns holds. */
  private static final double MOST_WEIGHT = 1e300;

  /** The columns, the most relevant first. Empty unless the kernel is auto, forest or has ARD. */
  public static List<Relevance> of(Model model) {
    return model
        .anatomy()
        .map(found -> ranked(model, found.byColumn()))
        .orElseGet(() -> rank(model));
  }

  /** By Σ s · (the column's variance)/ℓ² over the terms. */
  private static List<Relevance> rank(Model model) {
    Hyperparameters settings = model.hyperparameters();
    if (!settings.isArd() || settings.kernel().hasForest() || settings.kernel().hasText()) {
      return List.of();
    }
    double[] spreads = model.columns().variances(model.posterior().rows());
    double[] weights = new double[spreads.length];
    for (int term = 0; term < settings.kernel().kernels().size(); term++) {
      double variance = settings.of(Parameter.VARIANCE, term).get(0).value();
      List<Hyperparameter> scales = settings.of(Parameter.LENGTH_SCALE, term);
      for (int c = 0; c < weights.length && scales.size() == weights.length; c++) {
        weights[c] +=
            Math.min(MOST_WEIGHT, variance * spreads[c] / Math.pow(scales.get(c).value(), 2));
      }
    }
    return ranked(model, weights);
  }

  /** By how far shuffling each column moves the mean of a model's one field. */
  public static List<Relevance> byShuffling(Model model) {
    return byShuffling(
        model,
        rows -> {
          double[] means = model.posterior().predict(rows).get(0).means();
          return row -> new double[] {means[row]};
        });
  }

  /** By how far it moves any of the numbers that are predicted for each of some rows. */
  static List<Relevance> byShuffling(
      Model model, Function<double[][], IntFunction<double[]>> predict) {
    Columns columns = model.columns();
    double[][] all = model.posterior().rows();
    if (all.length == 0) {
      return ranked(model, new double[columns.widths().length]);
    }
    Random random = new Random(model.origin().seed());
    int[] picks = random.ints(2L * SHUFFLED_ROWS, 0, all.length).toArray();
    double[][] rows =
        IntStream.range(0, SHUFFLED_ROWS).mapToObj(i -> all[picks[i]]).toArray(double[][]::new);
    IntFunction<double[]> before = predict.apply(rows);
    double[] moves = new double[columns.widths().length];
    for (int c = 0; c < moves.length; c++) {
      int column = c;
      double[][] shuffled =
          Vectors.rows(
              SHUFFLED_ROWS, i -> columns.mixed(rows[i], all[picks[SHUFFLED_ROWS + i]], column));
      IntFunction<double[]> after = predict.apply(shuffled);
      moves[c] =
          Vectors.sum(
              SHUFFLED_ROWS, i -> Vectors.maxAbs(Vectors.minus(after.apply(i), before.apply(i))));
    }
    return ranked(model, moves);
  }

  /**
   * A category that comes once tells its own row apart, and says nothing of any other. So a column
   * counts in full only if its categories recur in half of the rows. Those that came after the
   * encoding was learnt are counted in the rows that the model keeps.
   */
  private static double reach(Feature feature, double[][] rows, int offset) {
    if (!(feature instanceof CategoryFeature category)) {
      return 1;
    }
    double recurring = 0;
    double total = category.pooled();
    for (int k = 0; k < category.counts().size(); k++) {
      int at = offset + k;
      long count =
          Math.max(
              category.counts().get(k), Arrays.stream(rows).filter(row -> row[at] == 1).count());
      recurring += count > 1 ? count : 0;
      total += count;
    }
    return category.counts().stream().allMatch(count -> count > 1)
        ? 1
        : Math.min(1, 2 * recurring / total);
  }

  private static List<Relevance> ranked(Model model, double[] measured) {
    Columns columns = model.columns();
    double[] weights = measured.clone();
    for (int c = 0, at = 0; c < weights.length; at += columns.widths()[c++]) {
      weights[c] *= reach(model.encoding().features().get(c), model.posterior().rows(), at);
    }
    double[] shares = Vectors.shares(weights);
    return IntStream.range(0, weights.length)
        .mapToObj(c -> new Relevance(columns.names().get(c), shares[c]))
        .sorted(Comparator.comparingDouble(Relevance::share).reversed())
        .toList();
  }
}
