package io.cavity.kernel.forest;

import io.cavity.io.Json;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * Two views of one quantity, fitted to its training values. Neither depends on the quantity's
 * units, and a wild value spoils neither.
 *
 * @param knots distinct training values, in order
 * @param ranks the share of the rows that lies below each knot, with half of those at it
 * @param anchor the rank of the commonest value
 * @param reach about twice the deviation of the bulk; 0 if there are two values or fewer
 * @param gain what standardises the soft view
 * @param guide for each {@link #bucket}, the last knot before it, which saves most of a search
 */
record View(
    double[] knots,
    double[] ranks,
    double anchor,
    double median,
    double reach,
    double gain,
    int[] guide) {
  /** Of more distinct values, only so many evenly ranked ones are knots. */
  private static final int MOST_KNOTS = 1024;

  /** From the tenth to the ninetieth percentile of a normal distribution, in deviations. */
  private static final double BULK = 2.56;

  /** No value counts as more than so many reaches from the median. */
  private static final double FARTHEST = 1e4;

  /** Two values are half the ranks apart, and 2 in the soft view. */
  static final double TWO_VALUED_GAIN = 4;

  View(double[] knots, double[] ranks, double anchor, double median, double reach, double gain) {
    this(knots, ranks, anchor, median, reach, gain, new int[2 * knots.length + 2]);
    for (int k = 0; k < knots.length; k++) {
      guide[bucket(knots[k]) + 1] = k;
    }
    for (int b = 1; b < guide.length; b++) {
      guide[b] = Math.max(guide[b], guide[b - 1]);
    }
  }

  /** It never falls as x rises, and spreads the knots about evenly. */
  private int bucket(double x) {
    double deviate = (x - median) / (reach > 0 ? reach : 1);
    return (int) (knots.length * (1 + Math.copySign(1 - 1 / (1 + Math.abs(deviate)), deviate)));
  }

  /** From at least one value, in order. */
  static View of(double[] sorted) {
    int n = sorted.length;
    int[] starts = runs(sorted);
    int distinct = starts.length - 1;
    double[] knots = new double[Math.min(distinct, MOST_KNOTS + 2)];
    double[] ranks = new double[knots.length];
    int count = 0;
    int commonest = 0;
    for (int k = 0; k < distinct; k++) {
      boolean crossesQuantile =
          (long) starts[k] * MOST_KNOTS / n < (long) starts[k + 1] * MOST_KNOTS / n;
      if (distinct <= MOST_KNOTS || k == 0 || crossesQuantile) {
        knots[count] = sorted[starts[k]];
        ranks[count++] = midRank(starts, k);
      }
      if (starts[k + 1] - starts[k] > starts[commonest + 1] - starts[commonest]) {
        commonest = k;
      }
    }
    double median = quantile(sorted, 0.5);
    double reach = distinct <= 2 ? 0 : 2 * bulkDeviation(sorted, median);
    double[] squashed = Vectors.of(reach == 0 ? 0 : n, i -> squash((sorted[i] - median) / reach));
    double gain = reach == 0 ? TWO_VALUED_GAIN : 1 / Math.sqrt(Vectors.variance(squashed));
    return new View(
        Arrays.copyOf(knots, count),
        Arrays.copyOf(ranks, count),
        midRank(starts, commonest),
        median,
        reach,
        gain);
  }

  /** Where each run of equal values starts, and then the end. */
  private static int[] runs(double[] sorted) {
    int[] starts = new int[sorted.length + 1];
    int count = 1;
    for (int i = 1; i <= sorted.length; i++) {
      if (i == sorted.length || sorted[i] != sorted[i - 1]) {
        starts[count++] = i;
      }
    }
    return Arrays.copyOf(starts, count);
  }

  private static double midRank(int[] starts, int run) {
    return (starts[run] / 2.0 + starts[run + 1] / 2.0) / starts[starts.length - 1];
  }

  private static double quantile(double[] sorted, double share) {
    double place = share * (sorted.length - 1);
    double low = sorted[(int) place];
    return low + (place - (int) place) * (sorted[(int) Math.ceil(place)] - low);
  }

  /** Where four fifths of the values are one value, it is the mean distance of the others. */
  private static double bulkDeviation(double[] sorted, double median) {
    double bulk = (quantile(sorted, 0.9) - quantile(sorted, 0.1)) / BULK;
    DoubleStream distances = Arrays.stream(sorted).map(x -> Math.abs(x - median));
    return bulk > 0 ? bulk : distances.filter(d -> d > 0).average().orElse(0);
  }

  /** asinh, which is linear in the bulk and logarithmic in the tails. */
  private static double squash(double x) {
    double size = Math.min(Math.abs(x), FARTHEST);
    return Math.copySign(Math.log(size + Math.sqrt(1 + size * size)), x);
  }

  boolean isTwoValued() {
    return reach == 0;
  }

  /** Between 0 and 1: linear between the knots, and constant beyond them. */
  double rank(double x) {
    int bucket = bucket(x);
    return interpolate(knots, ranks, x, guide[bucket], guide[bucket + 1]);
  }

  /** The reverse of {@link #rank}. */
  double valueAt(double rank) {
    return interpolate(ranks, knots, rank, 0, ranks.length - 1);
  }

  /** The last knot that is not above x is known to lie between two positions. */
  private static double interpolate(double[] from, double[] to, double x, int first, int last) {
    int below = first;
    for (int span = last - first + 1; span > 1; span -= span / 2) {
      int middle = below + span / 2;
      below = from[middle] <= x ? middle : below;
    }
    if (x <= from[below] || below == from.length - 1) {
      return to[below];
    }
    double share = (x - from[below]) / (from[below + 1] - from[below]);
    return to[below] + share * (to[below + 1] - to[below]);
  }

  /** The soft view w. */
  double soft(double x) {
    if (!isTwoValued()) {
      return gain * squash((x - median) / reach);
    }
    // Later rows may go beyond the two values, which are half the ranks apart.
    double last = knots[knots.length - 1];
    double beyond =
        knots.length < 2 ? 0 : (x - Vectors.clamp(x, knots[0], last)) / (last - knots[0]);
    return gain * (rank(x) - anchor + squash(beyond) / 2);
  }

  Json toJson() {
    return Json.object()
        .put("knots", knots)
        .put("ranks", ranks)
        .put("anchor", anchor)
        .put("median", median)
        .put("reach", reach)
        .put("gain", gain);
  }

  static View fromJson(Json json) {
    double[] knots = json.get("knots").numbers();
    Json.Malformed.unless(knots.length > 0, "a column has no knots");
    return new View(
        knots,
        json.list("ranks", knots.length).numbers(),
        json.get("anchor").number(),
        json.get("median").number(),
        json.get("reach").number(),
        json.get("gain").number());
  }
}
