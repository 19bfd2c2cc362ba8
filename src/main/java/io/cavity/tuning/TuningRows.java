package io.cavity.tuning;

import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The rows on which a kernel with details is tuned. Each step costs their cube, so of a large table
 * they are a sample, which has every stratum and does not depend on the order of rows or columns,
 * or on the units of standardised ones.
 */
public final class TuningRows {
  /** Of one field. More have fewer, at the same cost, down to the least. */
  private static final int MOST = 1700;

  private static final int LEAST = 800;

  /** A number says more than a class, so its search starts from a part of even a small table. */
  private static final int LEAST_NUMBERS = 150;

  private static final double FIRST_SHARE_OF_NUMBERS = 0.25;

  /** The step by which all rows have joined. */
  private static final double ALL_ROWS = 32;

  /** The share of the rows that a search starts with, if there are more than the least. */
  private static final double FIRST_SHARE = 0.4;

  /** Numbers are compared in steps of this size, on whose edges no round number falls. */
  private static final double GRAIN = Math.PI * 1e-4;

  private TuningRows() {}

  /** How many rows a search for so many fields can afford. */
  public static int most(int fields) {
    return (int) Math.max(LEAST + 1, MOST / Math.cbrt(fields));
  }

  /** In an order of which every beginning is such a sample too. */
  public static Observations of(Observations all, int most, Columns columns, long seed) {
    if (firstShare(all) == 1) {
      return all;
    }
    int size = Math.min(all.count(), most);
    long[] lots = lots(all.rows(), columns, seed);
    int[] drawn =
        IntStream.range(0, all.count())
            .boxed()
            .sorted(Comparator.<Integer>comparingInt(all::stratum).thenComparingLong(i -> lots[i]))
            .mapToInt(i -> i)
            .toArray();
    record Turn(int row, double time) {}
    List<Turn> turns = new ArrayList<>();
    int first = 0;
    for (double count : all.sizes()) {
      int share = (int) Math.ceil(count * size / all.count());
      for (int k = 0; k < share; k++) {
        turns.add(new Turn(drawn[first + k], (double) k / share));
      }
      first += (int) count;
    }
    turns.sort(Comparator.comparingDouble(Turn::time).thenComparingLong(turn -> lots[turn.row]));
    return all.select(turns.stream().mapToInt(Turn::row).toArray());
  }

  /** How many of them take part in each step of a climb. Early steps are rough, and need fewer. */
  static IntUnaryOperator inPlay(Observations rows) {
    double first = firstShare(rows);

    return step ->
        (int) Math.ceil(rows.count() * Math.pow(first, 1 - Math.min(1, step / ALL_ROWS)));
  }

  private static double firstShare(Observations rows) {
    if (rows.count() > LEAST) {
      return FIRST_SHARE;
    }
    long numbers = rows.outcomes(0).stream().filter(y -> y.low() == y.high()).count();
    return Vectors.clamp((double) LEAST_NUMBERS / numbers, FIRST_SHARE_OF_NUMBERS, 1);
  }

  /** A random number for each row, which its cells and their columns' names decide. */
  public static long[] lots(double[][] rows, Columns columns, long seed) {
    long[] lots = new long[rows.length];
    int[] starts = columns.starts();
    for (int c = 0; c < starts.length; c++) {
      for (int k = 0; k < columns.widths()[c]; k++) {
        long salt = mix(mix(seed + columns.names().get(c).hashCode()) + k);
        for (int i = 0; i < rows.length; i++) {
          lots[i] += mix(salt + Math.round(rows[i][starts[c] + k] / GRAIN));
        }
      }
    }
    return lots;
  }

  private static long mix(long bits) {
    return new SplittableRandom(bits).nextLong();
  }
}
