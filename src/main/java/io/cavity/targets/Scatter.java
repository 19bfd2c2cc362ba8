package io.cavity.targets;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;

/**
 * Sums that give the standard error of a weighted mean loss. They are over independent units, each
 * a row or a whole group, with a total loss L and a total weight W.
 *
 * @param sums the number of units, and Σ L², Σ L W and Σ W²
 */
public record Scatter(double[] sums) {
  public static final int SIZE = 4;
  public static final Scatter NONE = new Scatter(new double[SIZE]);

  /** Of rows that each have a group, counted from 0, a weight and a loss. */
  public static Scatter of(int[] groups, double[] weights, IntToDoubleFunction loss) {
    double[][] totals = new double[Arrays.stream(groups).max().orElse(-1) + 1][2];
    for (int row = 0; row < groups.length; row++) {
      totals[groups[row]][0] += weights[row] * loss.applyAsDouble(row);
      totals[groups[row]][1] += weights[row];
    }
    Scatter all = NONE;
    for (double[] group : totals) {
      all = all.plus(group[0], group[1]);
    }
    return all;
  }

  public Scatter plus(double loss, double weight) {
    return new Scatter(
        Vectors.plus(sums, 1, new double[] {1, loss * loss, loss * weight, weight * weight}));
  }

  /** Of the mean over units of this total weight. It takes two units. */
  public OptionalDouble standardError(double mean, double weight) {
    double units = sums[0];
    double squares = Math.max(0, sums[1] - 2 * mean * sums[2] + mean * mean * sums[3]);
    return units < 2
        ? OptionalDouble.empty()
        : OptionalDouble.of(Math.sqrt(squares * units / (units - 1)) / weight);
  }
}
