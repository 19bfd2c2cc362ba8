package io.cavity.table.inspection;

import io.cavity.Code;
import io.cavity.Notice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/**
 * Finds an input that alone all but gives the label. Each row is predicted by the other rows of its
 * category, or by those of the nearest values. A number is given by an input that puts the rows in
 * its order, as the same amount in other units does, or bands of it.
 */
final class Leak {
  /**
   * Guessing the commonest class must make so many errors, or a column could avoid them by chance.
   */
  private static final int LEAST_ERRORS = 15;

  /** The most errors of a leak: as a share of the rows, and of the errors of guessing. */
  private static final double OF_ROWS = 0.025;

  private static final double OF_GUESSING = 0.1;

  /** A value with fewer rows is helped by as many neighbours on each side. */
  private static final int NEIGHBOURS = 3;

  /** Two groups may lie apart by nature. */
  private static final int LEAST_BANDS = 3;

  private Leak() {}

  static Optional<Notice> in(Input input, int[] allLabels, IntPredicate counts) {
    double[] all = input.values();
    int[] order = Arrays.stream(input.order()).filter(counts).toArray();
    int[] labels = Arrays.stream(order).map(i -> allLabels[i]).toArray();
    int n = order.length;
    int guessing = n - commonest(labels, 0, n);
    double allowed = Math.min(OF_ROWS * n, OF_GUESSING * guessing);
    int errors = 0;
    for (int from = 0, to = 1; to <= n && errors <= allowed; to++) {
      if (to == n || Double.compare(all[order[to]], all[order[from]]) != 0) {
        errors += errors(labels, from, to, input.isQuantity());
        from = to;
      }
    }
    if (guessing < LEAST_ERRORS || errors > allowed) {
      return Optional.empty();
    }
    return input.finding(
        Code.POSSIBLE_LEAK,
        "column %s alone gives the label of %s %% of the rows. If it is not known until the label is, it leaks: leave it out with {ignore}.",
        100 * (n - errors) / n);
  }

  /** The labels are NaN where they say nothing. */
  static Optional<Notice> ofNumbers(Input input, double[] labels, IntPredicate counts) {
    double[] x = input.values();
    Map<Double, List<Double>> byValue = new TreeMap<>();
    Map<Double, Integer> byLabel = new HashMap<>();
    for (int i : input.sample()) {
      if (counts.test(i) && !Double.isNaN(x[i] + labels[i])) {
        byValue.computeIfAbsent(x[i] + 0.0, first -> new ArrayList<>()).add(labels[i] + 0.0);
        byLabel.merge(labels[i] + 0.0, 1, Integer::sum);
      }
    }
    List<List<Double>> runs = new ArrayList<>(byValue.values());
    int n = runs.stream().mapToInt(List::size).sum();
    int largest = runs.stream().mapToInt(List::size).max().orElse(0);
    int guessing = n - Math.max(largest, byLabel.values().stream().reduce(0, Math::max));
    if (guessing < LEAST_ERRORS
        || runs.size() < LEAST_BANDS
        || (!input.isQuantity() && NEIGHBOURS * runs.size() > n)) {
      return Optional.empty();
    }
    runs.forEach(Collections::sort);
    if (!input.isQuantity()) {
      runs.sort(Comparator.comparing(run -> run.get(run.size() / 2)));
    }
    int rising = longestRise(runs);
    Collections.reverse(runs);
    int ordered = Math.max(rising, longestRise(runs));
    return n - ordered > Math.min(OF_ROWS * n, OF_GUESSING * guessing)
        ? Optional.empty()
        : input.finding(
            Code.POSSIBLE_LEAK,
            "column %s alone puts %s %% of the rows in the order of their labels. If it is not known until the label is, it leaks: leave it out with {ignore}.",
            100 * ordered / n);
  }

  /** How many of these labels, taken in turn, can be kept so that none falls. */
  private static int longestRise(List<List<Double>> runs) {
    TreeMap<Double, Integer> ends = new TreeMap<>();
    for (List<Double> run : runs) {
      for (Double label : run) {
        Double above = ends.higherKey(label);
        if (above != null) {
          ends.computeIfPresent(above, (key, count) -> count == 1 ? null : count - 1);
        }
        ends.merge(label, 1, Integer::sum);
      }
    }
    return ends.values().stream().reduce(0, Integer::sum);
  }

  /** In one run of equal values. */
  private static int errors(int[] labels, int from, int to, boolean isOrdered) {
    if (to - from > 1) {
      int most = commonest(labels, from, to);
      return to - from - (most > 1 ? most : 0);
    }
    int agreeing = 0;
    int first = Math.max(0, from - NEIGHBOURS);
    int last = Math.min(labels.length, to + NEIGHBOURS);
    for (int i = first; i < last && isOrdered; i++) {
      agreeing += i != from && labels[i] == labels[from] ? 1 : 0;
    }
    return 2 * agreeing >= last - first - 1 && agreeing > 0 ? 0 : 1;
  }

  /** How many rows the commonest class has. */
  private static int commonest(int[] labels, int from, int to) {
    int[] sorted = Arrays.copyOfRange(labels, from, to);
    Arrays.sort(sorted);
    int most = 0;
    for (int i = 0; i < sorted.length; i++) {
      most += sorted[i - most] == sorted[i] ? 1 : 0;
    }
    return most;
  }
}
