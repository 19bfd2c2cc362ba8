package io.cavity.table.inspection;

import io.cavity.Code;
import io.cavity.Notice;
import io.cavity.table.cell.RowPlaces;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds rows with the same inputs and label, and tells copies from rows that are equal by nature.
 * Those lie where rows are crowded, so their cells are common, or other rows differ from them in
 * just one column.
 */
final class Repeats {
  /** Fewer copies, as a share of the rows, do not flatter much. */
  private static final double LEAST_SHARE = 0.1;

  private static final int LEAST_COPIES = 10;

  /** How often a row may be expected among them all, and still be no accident. */
  private static final double HARDLY = 1e-3;

  private final int[] labels;

  /** The sum of a random number for each cell. */
  private final long[] hashes;

  Repeats(int[] labels) {
    this.labels = labels;
    hashes = new long[labels.length];
  }

  void add(int column, Input input) {
    for (int i = 0; i < hashes.length; i++) {
      hashes[i] += hash(column, input.values()[i]);
    }
  }

  private static long hash(int column, double value) {
    return mix(mix(Double.doubleToLongBits(value + 0.0)) + column);
  }

  private static long mix(long bits) {
    return new SplittableRandom(bits).nextLong();
  }

  /** For each row, the first that equals it. */
  int[] originals() {
    Map<Long, Integer> firsts = new HashMap<>();
    return IntStream.range(0, hashes.length)
        .map(i -> firsts.computeIfAbsent(hashes[i] + mix(labels[i]), fresh -> i))
        .toArray();
  }

  Optional<Notice> notice(int[] originals, int columns, IntFunction<Input> inputs) {
    int[] repeats = IntStream.range(0, originals.length).filter(i -> originals[i] != i).toArray();
    double least = Math.max(LEAST_COPIES, LEAST_SHARE * originals.length);
    int[] lonely = repeats;
    for (int c = 0; c < columns && lonely.length >= least; c++) {
      lonely = withoutNeighbours(lonely, c, inputs.apply(c).values());
    }
    lonely = lonely.length < least ? lonely : improbable(lonely, columns, inputs);
    if (lonely.length < least) {
      return Optional.empty();
    }
    RowPlaces places = inputs.apply(0).cells().places();
    return Optional.of(
        Notice.of(
                Code.REPEATED_ROWS,
                "%s is a copy of %s; in all, {#} of the %s rows repeat an earlier one. Each copy vouches for the others, which flatters leave-one-out and folds. Remove them, or give {drop-repeats} to a dense or sparse fit.",
                places.place(lonely[0]),
                places.place(originals[lonely[0]]).row(),
                originals.length)
            .counting(repeats.length));
  }

  /**
   * Those of some rows that independent columns would hardly give twice, or that have cells of
   * their own.
   */
  private int[] improbable(int[] rows, int columns, IntFunction<Input> inputs) {
    Map<Long, Long> sizes =
        Arrays.stream(hashes)
            .boxed()
            .collect(Collectors.groupingBy(hash -> hash, Collectors.counting()));
    double[] logChances = new double[rows.length];
    int[] ownCells = new int[rows.length];
    for (int c = 0; c < columns; c++) {
      double[] values = inputs.apply(c).values();
      Map<Double, Long> counts =
          Arrays.stream(values)
              .boxed()
              .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
      for (int k = 0; k < rows.length; k++) {
        long count = counts.getOrDefault(values[rows[k]], 0L);
        logChances[k] += Math.log((double) count / values.length);
        ownCells[k] += count == sizes.getOrDefault(hashes[rows[k]], 0L) ? 1 : 0;
      }
    }
    return IntStream.range(0, rows.length)
        .filter(k -> ownCells[k] > 1 || logChances[k] < Math.log(HARDLY / hashes.length))
        .map(k -> rows[k])
        .toArray();
  }

  /** Those of some rows from which no row differs in this column alone. */
  private int[] withoutNeighbours(int[] rows, int column, double[] values) {
    IntToLongFunction rest = i -> hashes[i] - hash(column, values[i]);
    Map<Long, Long> wholeByRest = new HashMap<>();
    Arrays.stream(rows).forEach(i -> wholeByRest.put(rest.applyAsLong(i), hashes[i]));
    for (int i = 0; i < hashes.length; i++) {
      Long whole = wholeByRest.get(rest.applyAsLong(i));
      if (whole != null && whole != hashes[i]) {
        wholeByRest.remove(rest.applyAsLong(i));
      }
    }
    return Arrays.stream(rows).filter(i -> wholeByRest.containsKey(rest.applyAsLong(i))).toArray();
  }
}
