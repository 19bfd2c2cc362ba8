package io.cavity.fit;

import io.cavity.table.Encoding;
import io.cavity.table.encoding.Feature;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the rows of a test that a model has learnt, and tells them from rows that are equal by
 * nature. A new row equals a training row about as often as one training row equals another (Good
 * and Turing). So matches are taken for the same records only if there are far more than that, or
 * if they have numbers that no other row has.
 */
final class SeenRows {
  /** How many standard deviations above chance the count of matches must be. */
  private static final double SURE = 4;

  /**
   * Where training rows repeat each other, a test has its share of such repeats, as new rows will.
   */
  private static final double USUAL_REPEATS = 0.1;

  /** With more rows than this to each different one, a number of its own says nothing of a row. */
  private static final int MOST_COPIES = 5;

  private SeenRows() {}

  /** For each row, whether it is one of the model's. A model with a basis knows its last 10,000. */
  static boolean[] among(Kept kept, Encoding encoding, double[][] rows) {
    List<RowKey> known = kept.keys(encoding);
    Map<Long, Integer> copies = new HashMap<>();
    known.forEach(key -> copies.merge(key.inputs(), 1, Integer::sum));
    long[] keys = keys(encoding, rows);
    int[] matches =
        IntStream.range(0, rows.length).filter(i -> copies.containsKey(keys[i])).toArray();
    boolean[] seen = new boolean[rows.length];
    if (matches.length == 0) {
      return seen;
    }
    int[] own =
        known.size() > MOST_COPIES * copies.size()
            ? new int[rows.length]
            : ownNumbers(encoding, rows, matches, kept.posterior().rows());
    IntPredicate isDistinctive = i -> own[i] > 1;
    long distinctive = Arrays.stream(matches).filter(isDistinctive).count();
    int twins = copies.values().stream().filter(count -> count > 1).mapToInt(count -> count).sum();
    boolean areTelling =
        distinctive >= Math.min(2, rows.length)
            && (twins == 0 || distinctive >= USUAL_REPEATS * rows.length);
    if (areTelling || isBeyondChance(matches.length, rows.length, twins, known.size())) {
      // Where no row is new, the few with twins are no test of their own.
      boolean isWhole = matches.length == rows.length;
      Arrays.stream(matches)
          .filter(isDistinctive.or(i -> isWhole || copies.getOrDefault(keys[i], 0) == 1))
          .forEach(i -> seen[i] = true);
    }
    return seen;
  }

  /** The chance of a match is itself uncertain, the more so as twins come in pairs. */
  private static boolean isBeyondChance(int matches, int rows, int twins, int known) {
    double chance = (twins + 2.0) / (known + 4);
    double variance = rows * chance * (1 - chance) * (1 + 3.0 * rows / known);
    return matches > rows * chance + SURE * Math.sqrt(variance);
  }

  /** For each of the matches, how many of its quantities no different row has. */
  private static int[] ownNumbers(
      Encoding encoding, double[][] rows, int[] matches, double[][] others) {
    double[][] all = Stream.concat(Stream.of(rows), Stream.of(others)).toArray(double[][]::new);
    long[] keys = keys(encoding, all);
    int[] own = new int[rows.length];
    int offset = 0;
    for (Feature feature : encoding.features()) {
      int at = offset;
      offset += feature.width();
      if (feature.isQuantity()) {
        // Single precision hides what a renewed scaling has rounded otherwise.
        Map<Float, Long> owners = new HashMap<>();
        Arrays.stream(matches).forEach(i -> owners.put((float) all[i][at], keys[i]));
        for (int i = 0; i < all.length; i++) {
          if (owners.getOrDefault((float) all[i][at], keys[i]) != keys[i]) {
            owners.remove((float) all[i][at]);
          }
        }
        Arrays.stream(matches)
            .filter(i -> owners.containsKey((float) all[i][at]))
            .forEach(i -> own[i]++);
      }
    }
    return own;
  }

  private static long[] keys(Encoding encoding, double[][] rows) {
    return RowKey.of(encoding, rows, row -> Optional.empty()).stream()
        .mapToLong(RowKey::inputs)
        .toArray();
  }
}
