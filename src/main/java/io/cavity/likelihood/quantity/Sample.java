package io.cavity.likelihood.quantity;

import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Some outcomes, sorted by their finite ends, with their weights. */
public final class Sample {
  private final double[] values;

  /** The weight of each value and all before it. */
  private final double[] totals;

  public Sample(List<Outcome> outcomes) {
    double[] ends = Vectors.of(outcomes.size(), i -> end(outcomes.get(i)));
    values = ends.clone();
    Arrays.sort(values);
    totals = new double[values.length];
    // Equal values need not know whose weight is whose, so no objects are sorted.
    int[] taken = new int[values.length];
    for (int i = 0; i < ends.length; i++) {
      int first = rank(values, ends[i]);
      totals[first + taken[first]++] = outcomes.get(i).weight();
    }
    for (int i = 1; i < totals.length; i++) {
      totals[i] += totals[i - 1];
    }
  }

  private static double end(Outcome y) {
    return (Double.isFinite(y.low()) ? y.low() : y.high()) + 0.0; // which makes −0 equal to 0
  }

  /** How many of some sorted numbers are below this one. */
  public static int rank(double[] sorted, double value) {
    int low = 0;
    for (int high = sorted.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public int count() {
    return values.length;
  }

  /** The value of this rank, from 0. */
  double at(int rank) {
    return values[rank];
  }

  double[] distinct() {
    return IntStream.range(0, count())
        .filter(i -> i == 0 || values[i] > values[i - 1])
        .mapToDouble(i -> values[i])
        .toArray();
  }

  /** How many rows have this value. */
  int rowsAt(double value) {
    return rank(values, Math.nextUp(value)) - rank(values, value);
  }

  double weightAt(double value) {
    return weightOf(rank(values, Math.nextUp(value))) - weightOf(rank(values, value));
  }

  double weight() {
    return weightOf(count());
  }

  private double weightOf(int first) {
    return first == 0 ? 0 : totals[first - 1];
  }

  /** The least value that has this share of the weight at or below it. */
  public double quantile(double level) {
    return values[Math.min(count() - 1, rank(totals, level * weight() * (1 - 1e-12)))];
  }

  /** A quantile that lies between the two nearest values, as R's and NumPy's do. */
  public double between(double level) {
    double place = level * Math.max(0, weight() - 1);
    double below = quantile((Math.floor(place) + 1) / weight());
    return below + place % 1 * (quantile((Math.floor(place) + 2) / weight()) - below);
  }

  public double mean() {
    return values[0] + average(y -> y - values[0]);
  }

  double deviation() {
    double mean = mean();
    double reach = Math.max(Double.MIN_NORMAL, values[count() - 1] - values[0]);
    return reach * Math.sqrt(average(y -> Math.pow((y - mean) / reach, 2)));
  }

  private double average(DoubleUnaryOperator f) {
    return Vectors.sum(
        count(), i -> (weightOf(i + 1) - weightOf(i)) / weight() * f.applyAsDouble(values[i]));
  }
}
