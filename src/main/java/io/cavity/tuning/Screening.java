package io.cavity.tuning;

import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.Arrays;
import org.apache.commons.math3.stat.ranking.NaturalRanking;

/**
 * Where the columns' weights start. In a wide table each column is so small a part of the distance
 * that even a decisive one cannot climb out of its prior. So those whose mean ranks differ beyond
 * chance, for the best of so many, start with as much weight between them as all the columns had.
 *
 * @param passed how many columns do so
 * @param logWeights of each column
 */
record Screening(int passed, double[] logWeights) {
  /** What a further mean costs in the Bayes factor, in nats. */
  private static final double OCCAM = 1.15;

  /** Fewer columns are all within the search's reach. */
  private static final int LEAST_COLUMNS = 100;

  /**
   * Rows that stand in for so many times as many are screened as if there were that many, or they
   * would miss the columns that the whole table finds.
   */
  static Screening of(Observations data, Columns columns, double times) {
    int d = columns.widths().length;
    if (d < LEAST_COLUMNS) {
      return new Screening(0, new double[d]);
    }
    double[] counts = data.sizes();
    double[] gains =
        columns.gather(Vectors.of(columns.width(), k -> logBayesFactor(data, counts, k, times)));
    int passed = (int) Arrays.stream(gains).filter(gain -> gain > Math.log(d)).count();
    double lift = Math.log1p(d / (1.0 + passed));
    return new Screening(
        passed, Vectors.of(d, c -> (gains[c] > Math.log(d) ? lift : 0) - lift * passed / d));
  }

  /** For a mean rank in each stratum, against one. */
  private static double logBayesFactor(
      Observations data, double[] counts, int number, double times) {
    double[] values =
        new NaturalRanking().rank(Vectors.of(data.count(), i -> data.rows()[i][number] + 0.0));
    double mean = Vectors.mean(values);
    double[] sums = new double[counts.length];
    for (int i = 0; i < values.length; i++) {
      sums[data.stratum(i)] += values[i] - mean;
    }
    double between = Vectors.sum(counts.length, k -> sums[k] * sums[k] / Math.max(1, counts[k]));
    double variance = Vectors.variance(values);
    return variance == 0 ? 0 : times * between / variance / 2 - OCCAM * (counts.length - 1);
  }
}
