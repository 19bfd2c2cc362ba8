package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.numerics.Vectors;
import io.cavity.table.cell.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The ways to deal rows into folds that keep groups together, or respect time.
 *
 * @param labels each row's stratum
 * @param groups a text that the rows of a group share; empty if there are no groups
 * @param times a number that rises with time; empty if there are none
 */
record Folding(String source, int[] labels, int strata, List<String> groups, double[] times) {
  boolean isPlain() {
    return groups.isEmpty() && times.length == 0;
  }

  /** How many folds the groups or times allow. */
  int mostFolds() {
    return (int)
        (times.length > 0
            ? knownTimes().distinct().count() - 1
            : groups.stream().distinct().count());
  }

  private DoubleStream knownTimes() {
    return Arrays.stream(times).filter(time -> !Double.isNaN(time));
  }

  List<Fold> folds(int count, Random random) {
    if (count > mostFolds()) {
      throw times.length > 0
          ? new InputException(
              Code.TOO_FEW_ROWS,
              "%s has %s, which cannot fill %s folds ({folds}) after the first is learnt. Check {time}.",
              Place.in(source),
              Words.count(mostFolds() + 1L, "different time"),
              count)
          : new InputException(
              Code.TOO_FEW_GROUPS,
              "%s has %s, which cannot fill %s folds ({folds}). Check {group}.",
              Place.in(source),
              Words.count(mostFolds(), "group"),
              count);
    }
    List<Fold> folds = times.length > 0 ? byTime(count) : byGroup(count, random);
    if (folds.stream().anyMatch(fold -> fold.train().length == 0)) {
      throw new InputException(
          Code.TOO_FEW_GROUPS,
          "%s: a span of {time} has rows of every group or id that came before, so its fold has nothing to learn from. To predict later rows of the same ones, give {group none}.",
          Place.in(source));
    }
    return folds;
  }

  /**
   * The largest groups first, each to the fold that has least of its strata, so that folds are
   * alike in size and in strata.
   */
  private List<Fold> byGroup(int count, Random random) {
    Map<String, double[]> counts = new TreeMap<>();
    double[] totals = new double[strata];
    for (int row = 0; row < labels.length; row++) {
      counts.computeIfAbsent(groups.get(row), group -> new double[strata])[labels[row]]++;
      totals[labels[row]]++;
    }
    List<Map.Entry<String, double[]>> order = new ArrayList<>(counts.entrySet());
    Collections.shuffle(order, random);
    // Sizes within a factor of two count as equal, which leaves repeats something to vary.
    order.sort(
        Comparator.comparingInt(group -> -Math.getExponent(Arrays.stream(group.getValue()).sum())));
    double[][] filled = new double[count][strata];
    Map<String, Integer> homes = new HashMap<>();
    for (Map.Entry<String, double[]> group : order) {
      double[] own = group.getValue();
      // The sizes settle a tie, so that no fold stays empty.
      int fold =
          Vectors.argMax(
              Vectors.of(
                  count,
                  f ->
                      -Vectors.sum(
                          strata, k -> filled[f][k] * (own[k] / Math.max(1, totals[k]) + 1e-9))));
      Vectors.add(filled[fold], 1, own, 0, strata);
      homes.put(group.getKey(), fold);
    }
    int[] folds = groups.stream().mapToInt(group -> homes.getOrDefault(group, 0)).toArray();
    return IntStream.range(0, count).mapToObj(f -> holdOut(row -> folds[row] == f)).toList();
  }

  /** Trains on whole groups, until it has about so many rows with the strata in proportion. */
  Fold sample(int rows, Random random) {
    Map<String, List<Integer>> members = new TreeMap<>();
    double[] wanted = new double[strata];
    for (int row = 0; row < labels.length; row++) {
      members.computeIfAbsent(groups.get(row), group -> new ArrayList<>()).add(row);
      wanted[labels[row]] += (double) rows / labels.length;
    }
    List<List<Integer>> order = new ArrayList<>(members.values());
    Collections.shuffle(order, random);
    boolean[] kept = new boolean[labels.length];
    int left = order.size();
    for (List<Integer> group : order) {
      if (left > 1 && group.stream().mapToDouble(row -> wanted[labels[row]]).sum() > 0) {
        left--;
        for (int row : group) {
          kept[row] = true;
          wanted[labels[row]]--;
        }
      }
    }
    return holdOut(row -> !kept[row]);
  }

  /**
   * Cuts time into one more span than there are folds, with equal times together. Each span but the
   * first is tested by a model of all before it, less any rows of its own groups.
   */
  List<Fold> byTime(int count) {
    double[] sorted = knownTimes().sorted().toArray();
    double[] distinct = Arrays.stream(sorted).distinct().toArray();
    double[] starts = new double[count + 1];
    for (int f = 0, at = 0; f < count; f++) {
      int even =
          Arrays.binarySearch(distinct, sorted[(int) ((f + 1L) * sorted.length / (count + 1))]);
      at = Math.min(Math.max(even, at + 1), distinct.length - count + f);
      starts[f] = distinct[at];
    }
    starts[count] = Double.POSITIVE_INFINITY;
    return IntStream.range(0, count).mapToObj(f -> span(starts[f], starts[f + 1])).toList();
  }

  private Fold span(double from, double to) {
    int[] test = rows(row -> times[row] >= from && times[row] < to);
    Set<String> tested =
        groups.isEmpty()
            ? Set.of()
            : Arrays.stream(test).mapToObj(groups::get).collect(Collectors.toSet());
    return new Fold(
        rows(row -> times[row] < from && (groups.isEmpty() || !tested.contains(groups.get(row)))),
        test);
  }

  Fold holdOut(IntPredicate held) {
    return new Fold(rows(held.negate()), rows(held));
  }

  int[] rows(IntPredicate wanted) {
    return IntStream.range(0, labels.length).filter(wanted).toArray();
  }
}
