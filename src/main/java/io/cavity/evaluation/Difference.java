package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/**
 * How two classifiers differ on the same rows. A row's gap is the largest between their
 * probabilities for any class.
 *
 * @param disagreements rows for which they predict different classes
 * @param onlyFirstWrong rows that the first gets wrong and the second right
 */
public record Difference(
    double meanGap, double largestGap, int disagreements, int onlyFirstWrong, int onlySecondWrong) {
  public static Difference between(Scored first, Scored second) {
    int n = first.rows().size();
    if (second.rows().size() != n) {
      throw new IllegalArgumentException("Expected " + n + " rows, found " + second.rows().size());
    }
    double[] gaps = new double[n];
    int disagreements = 0;
    int onlyFirst = 0;
    int onlySecond = 0;
    for (int i = 0; i < n; i++) {
      Scored.Row a = first.rows().get(i);
      Scored.Row b = second.rows().get(i);
      gaps[i] =
          Vectors.maxAbs(
              Vectors.of(first.classes().size(), k -> a.probability(k) - b.probability(k)));
      disagreements += a.predicted() != b.predicted() ? 1 : 0;
      onlyFirst += a.isWrong() && !b.isWrong() ? 1 : 0;
      onlySecond += b.isWrong() && !a.isWrong() ? 1 : 0;
    }
    return new Difference(
        Vectors.mean(gaps), Vectors.maxAbs(gaps), disagreements, onlyFirst, onlySecond);
  }

  /**
   * McNemar's exact test: the chance of so uneven a split of those rows, were the two equally good.
   */
  public double pValue() {
    int fewer = Math.min(onlyFirstWrong, onlySecondWrong);
    int more = Math.max(onlyFirstWrong, onlySecondWrong);
    return more == fewer ? 1 : Math.min(1, 2 * RegularizedBeta.value(0.5, more, fewer + 1.0));
  }
}
