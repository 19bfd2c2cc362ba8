package io.cavity.table.inspection;

import io.cavity.table.encoding.Feature;
import io.cavity.text.Tokens;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Finds rows with the same inputs, and tells copies from rows that are equal by nature, as new rows
 * will be too. Those lie where rows are crowded, so their cells are common, or other rows differ
 * from them in just one column.
 */
public final class Repeats {
  /** So few different rows are settings that were tried again and again. */
  private static final int LEAST_DISTINCT = 10;

  /** Equal rows of which more dissent from the commonest label were each observed anew. */
  private static final int MOST_DISSENT = 2;

  /** Copies are so many times as common as independent columns would make them. */
  private static final double SURPRISE = 30;

  /** What a column counts as having, if no two of its cells are equal. */
  private static final double FEWEST_PAIRS = 0.1;

  /** A table that has hardly a single row may be a grid, with more than so many rows in a cell. */
  private static final int MOST_STACKED = 4;

  /** Copies are many from this count on, if they are also this share of a label's rows. */
  private static final int MANY = 8;

  private static final double MANY_SHARE = 0.1;

  /** The low bits of a number, which a renewed encoding may round otherwise. */
  private static final int SLACK = 24;

  private final int[] labels;
  private final int columns;
  private final IntFunction<long[]> cells;

  /** The sum of a random number for each cell. */
  private final long[] hashes;

  /** Labels count from 0. A column's cells are numbers that are equal if the cells are. */
  Repeats(int[] labels, int columns, IntFunction<long[]> cells) {
    this.labels = labels;
    this.columns = columns;
    this.cells = cells;
    hashes = new long[labels.length];
    for (int c = 0; c < columns; c++) {
      long[] column = cells.apply(c);
      for (int i = 0; i < hashes.length; i++) {
        hashes[i] += hash(c, column[i]);
      }
    }
  }

  /** Among encoded rows. */
  public static Repeats among(List<Feature> features, double[][] rows, int[] labels) {
    int[] ends = features.stream().mapToInt(Feature::width).toArray();
    Arrays.parallelPrefix(ends, Integer::sum);
    List<Feature> texts =
        features.stream().filter(feature -> feature.type() == Feature.Type.TEXT).toList();
    return new Repeats(
        labels,
        ends.length,
        c -> {
          int text = texts.indexOf(features.get(c));
          return Arrays.stream(rows)
              .mapToLong(
                  x ->
                      text < 0
                          ? cell(x, c == 0 ? 0 : ends[c - 1], ends[c])
                          : Tokens.hash(Tokens.in(x, ends[ends.length - 1], text), 0))
              .toArray();
        });
  }

  private static long cell(double[] row, int from, int to) {
    long cell = 0;
    for (int i = from; i < to; i++) {
      cell = mix(cell) + ((Double.doubleToLongBits(row[i] + 0.0) + (1L << (SLACK - 1))) >> SLACK);
    }
    return cell;
  }

  private static long hash(int column, long cell) {
    return mix(mix(cell) + column);
  }

  private static long mix(long bits) {
    return new SplittableRandom(bits).nextLong();
  }

  /** For each row, the first that has its inputs and its label. */
  int[] originals() {
    return firsts(i -> hashes[i] + mix(labels[i]));
  }

  private int[] firsts(IntToLongFunction key) {
    Map<Long, Integer> firsts = new HashMap<>();
    return IntStream.range(0, hashes.length)
        .map(i -> firsts.computeIfAbsent(key.applyAsLong(i), fresh -> i))
        .toArray();
  }

  /** For each row, the first of which it is a copy, whatever their labels; or else itself. */
  public int[] copies() {
    int[] firsts = firsts(i -> hashes[i]);
    int[] distinct = IntStream.range(0, firsts.length).filter(i -> firsts[i] == i).toArray();
    if (distinct.length == firsts.length || distinct.length < LEAST_DISTINCT) {
      return only(firsts, new int[0]);
    }
    int[] sizes = counts(firsts);
    int[] alike = counts(originals());
    int[] agreeing = new int[firsts.length];
    IntStream.range(0, firsts.length)
        .forEach(i -> agreeing[firsts[i]] = Math.max(agreeing[firsts[i]], alike[i]));
    int[] repeated =
        Arrays.stream(distinct)
            .filter(i -> sizes[i] > 1 && sizes[i] - agreeing[i] <= MOST_DISSENT)
            .toArray();
    int[] lonely = lonely(repeated, distinct);
    // Where most repeats are natural, a few of them will look lonely too.
    boolean counts = 2 * lonely.length > repeated.length || areMany(only(firsts, lonely));
    IntStream stacked = stacked(alike).map(i -> firsts[i]);
    return only(
        firsts, IntStream.concat(stacked, Arrays.stream(lonely).filter(i -> counts)).toArray());
  }

  /** Whether these {@link #copies} are enough to speak of. */
  public boolean areMany(int[] copies) {
    int[] rows = counts(labels);
    int[] copied =
        counts(
            IntStream.range(0, copies.length)
                .filter(i -> copies[i] != i)
                .map(i -> labels[i])
                .toArray());
    return Arrays.stream(copied).sum() >= Math.max(MANY, MANY_SHARE * copies.length)
        || IntStream.range(0, copied.length)
            .anyMatch(k -> copied[k] >= Math.max(MANY, MANY_SHARE * rows[k]));
  }

  /** How often each number comes, up to the largest, and at least up to the count of them all. */
  private static int[] counts(int[] numbers) {
    int[] counts = new int[Math.max(numbers.length, Arrays.stream(numbers).max().orElse(-1) + 1)];
    Arrays.stream(numbers).forEach(number -> counts[number]++);
    return counts;
  }

  /** With each row by itself, unless its first is among those kept. */
  private static int[] only(int[] firsts, int[] kept) {
    boolean[] isKept = new boolean[firsts.length];
    Arrays.stream(kept).forEach(first -> isKept[first] = true);
    return IntStream.range(0, firsts.length).map(i -> isKept[firsts[i]] ? firsts[i] : i).toArray();
  }

  /**
   * The repeated rows of a table, or of one label, that was stacked on itself. Let f(k) rows come k
   * times each. Independent draws give k f(k)² ≤ (k + 1) f(k − 1) f(k + 1), however crowded they
   * are, by the Cauchy–Schwarz inequality.
   *
   * @param sizes how often each row comes, at its first place; 0 at the others
   */
  private IntStream stacked(int[] sizes) {
    Map<Integer, Map<Integer, Integer>> byLabel = new HashMap<>();
    Map<Integer, Integer> all = new HashMap<>();
    for (int i = 0; i < sizes.length; i++) {
      all.merge(sizes[i], 1, Integer::sum);
      byLabel.computeIfAbsent(labels[i], first -> new HashMap<>()).merge(sizes[i], 1, Integer::sum);
    }
    int most = all.getOrDefault(1, 0) < LEAST_DISTINCT ? MOST_STACKED : sizes.length;
    boolean isWhole = hasPeak(all, most);
    byLabel.values().removeIf(spectrum -> !isWhole && !hasPeak(spectrum, most));
    return IntStream.range(0, sizes.length)
        .filter(i -> sizes[i] > 1 && byLabel.containsKey(labels[i]));
  }

  /** By three standard errors of its own count, and one of each neighbour's. */
  private static boolean hasPeak(Map<Integer, Integer> spectrum, int most) {
    IntPredicate isPeak =
        k -> {
          double own = Math.max(0, shifted(spectrum.getOrDefault(k, 0), -3));
          double fewer = 1 + shifted(spectrum.getOrDefault(k - 1, 0), 1);
          double more = 1 + shifted(spectrum.getOrDefault(k + 1, 0), 1);
          return k * own * own > (k + 1) * fewer * more;
        };
    return spectrum.keySet().stream().anyMatch(k -> k > 1 && k <= most && isPeak.test(k));
  }

  private static double shifted(int count, double errors) {
    return count + errors * Math.sqrt(count);
  }

  /**
   * Those of some rows from which no row differs in one column alone. None, if independent columns
   * could have repeated so many.
   */
  private int[] lonely(int[] repeated, int[] distinct) {
    int[] lonely = repeated;
    double pairs = distinct.length * (distinct.length - 1.0) / 2;
    double byChance = pairs;
    for (int c = 0; c < columns && lonely.length > 0; c++) {
      long[] column = cells.apply(c);
      int[] left = withoutNeighbours(lonely, distinct, c, column);
      if (left.length < lonely.length && !isFine(c, column, distinct, repeated.length)) {
        lonely = left;
      }
      if (SURPRISE * byChance > 1) {
        byChance *= equalPairs(Arrays.stream(distinct).mapToLong(i -> column[i]).toArray()) / pairs;
      }
    }
    return lonely.length >= SURPRISE * byChance ? lonely : new int[0];
  }

  /**
   * Whether a column's values agree too seldom to turn its neighbours into so many repeats. Then
   * neighbours show no crowd, as where a precise measurement stands among categories.
   */
  private boolean isFine(int column, long[] values, int[] distinct, int repeats) {
    double neighbours =
        equalPairs(
            Arrays.stream(distinct).mapToLong(i -> hashes[i] - hash(column, values[i])).toArray());
    double others = distinct.length * (distinct.length - 1.0) / 2 - neighbours;
    double agreeing = equalPairs(Arrays.stream(distinct).mapToLong(i -> values[i]).toArray());
    return 2 * repeats <= distinct.length
        && SURPRISE * neighbours * Math.max(agreeing, FEWEST_PAIRS) <= repeats * others;
  }

  private static double equalPairs(long[] values) {
    Map<Long, Integer> counts = new HashMap<>();
    return Arrays.stream(values).map(value -> counts.merge(value, 1, Integer::sum) - 1).sum();
  }

  private int[] withoutNeighbours(int[] rows, int[] distinct, int column, long[] values) {
    IntToLongFunction rest = i -> hashes[i] - hash(column, values[i]);
    Map<Long, Integer> byRest = new HashMap<>();
    Arrays.stream(rows).forEach(i -> byRest.put(rest.applyAsLong(i), i));
    for (int i : distinct) {
      if (byRest.getOrDefault(rest.applyAsLong(i), i) != i) {
        byRest.remove(rest.applyAsLong(i));
      }
    }
    return Arrays.stream(rows).filter(i -> byRest.containsKey(rest.applyAsLong(i))).toArray();
  }
}
