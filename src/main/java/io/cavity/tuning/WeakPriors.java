package io.cavity.tuning;

import io.cavity.numerics.Vectors;
import java.util.stream.IntStream;

/**
 * Minus the log of the priors on the search's coordinates. Under ARD it is the mean of a term's ln
 * ℓ that has the axis's prior, and each ln ℓ is drawn towards that mean.
 */
record WeakPriors(SearchSpace space) {
  /**
   * The scale of a Cauchy prior on one column's ln ℓ about the mean of them all. Its narrow peak
   * holds the many columns that only fit noise, and its long tail frees the few that matter.
   */
  private static final double COLUMN_SPREAD = 0.5;

  /** The penalty at x. Its gradient is added to the array given. */
  double penalty(double[] x, double[] gradient) {
    double penalty = 0;
    for (int first = 0; first < x.length; ) {
      int[] group = group(first);
      Axis axis = space.free().get(first).axis();
      double mean = Vectors.sum(group.length, k -> x[group[k]]) / group.length;
      double offset = (mean - axis.centre()) / axis.spread();
      penalty += offset * offset / 2;
      double pullOnMean = offset / axis.spread();
      for (int i : group) {
        double deviation = (x[i] - mean) / COLUMN_SPREAD;
        double pull = 2 * deviation / (1 + deviation * deviation) / COLUMN_SPREAD;
        penalty += Math.log1p(deviation * deviation);
        gradient[i] += pull;
        pullOnMean -= pull;
      }
      for (int i : group) {
        gradient[i] += pullOnMean / group.length;
      }
      first += group.length;
    }
    return penalty;
  }

  /** The coordinates of the same kind and term as this one. */
  private int[] group(int first) {
    SearchSpace.Free lead = space.free().get(first);
    return IntStream.range(first, space.free().size())
        .filter(i -> space.free().get(i).term() == lead.term())
        .filter(i -> space.free().get(i).axis().kind() == lead.axis().kind())
        .toArray();
  }
}
