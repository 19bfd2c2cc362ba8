package io.cavity.explain;

import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Shapley values of the columns of a row. The worth of a set of columns is the mean score of
 * background rows that have those columns from the row. With few columns every set is tried. With
 * more, each background row takes on the row's columns one at a time, in a random order and in its
 * reverse, which is still exact for effects of single columns and of pairs. Either way the values
 * add up exactly.
 */
final class Shapley {
  /** So many kernel values are spent on one explanation, within these numbers of predictions. */
  private static final double WORK = 1.28e6;

  private static final int LEAST_BUDGET = 1280;
  private static final int MOST_BUDGET = 16_384;

  /** The fewest background rows. */
  private static final int LEAST_ROWS = 24;

  private static final int BLOCK = 512;

  private final Background background;
  private final int columns;
  private final boolean isExact;
  private final double[][] rows;

  /**
   * Pairs, which take the background rows in turn. They serve every row, so that an explanation
   * does not depend on the rest of its table.
   */
  private final List<List<Integer>> orders = new ArrayList<>();

  /** For a model that compares a new row with so many others. */
  Shapley(Background background, int compared) {
    this.background = background;
    columns = background.columns();
    double budget = Vectors.clamp(WORK / compared, LEAST_BUDGET, MOST_BUDGET);
    isExact = (Math.pow(2, columns) - 2) * background.size() <= 4 * budget;
    int pairs = Math.max(LEAST_ROWS, (int) budget / (2 * columns));
    rows = background.few(isExact ? background.size() : pairs);
    Random random = new Random(0);
    for (int b = 0; b < pairs - pairs % rows.length && !isExact; b++) {
      List<Integer> order = new ArrayList<>(IntStream.range(0, columns).boxed().toList());
      Collections.shuffle(order, random);
      orders.add(List.copyOf(order));
      Collections.reverse(order);
      orders.add(order);
    }
  }

  /** The background rows in use. */
  double[][] rows() {
    return rows;
  }

  /**
   * @param own the row's score
   * @param bases that of each background row
   * @param score of any rows
   */
  double[] values(double[] row, double own, double[] bases, Function<double[][], double[]> score) {
    return isExact ? byEverySet(row, own, bases, score) : byOrders(row, own, bases, score);
  }

  private double[] byEverySet(
      double[] row, double own, double[] bases, Function<double[][], double[]> score) {
    int all = (1 << columns) - 1;
    double[] scores =
        scores(
            (all - 1) * rows.length,
            score,
            i ->
                mixed(
                    row,
                    i % rows.length,
                    IntStream.range(0, columns)
                        .filter(c -> ((1 + i / rows.length) >> c & 1) == 1)));
    double[] worth =
        Vectors.of(
            all + 1,
            set ->
                set == 0
                    ? Vectors.mean(bases)
                    : set == all
                        ? own
                        : Vectors.sum(scores, (set - 1) * rows.length, set * rows.length)
                            / rows.length);
    // The share of orders in which just the columns of a given set of each size come first.
    double[] shares = new double[columns];
    Arrays.setAll(
        shares, size -> size == 0 ? 1.0 / columns : shares[size - 1] * size / (columns - size));
    return Vectors.of(
        columns,
        c ->
            Vectors.sum(
                all,
                set ->
                    (set >> c & 1) == 1
                        ? 0
                        : shares[Integer.bitCount(set)] * (worth[set | 1 << c] - worth[set])));
  }

  private double[] byOrders(
      double[] row, double own, double[] bases, Function<double[][], double[]> score) {
    int steps = columns - 1;
    double[] scores =
        scores(
            orders.size() * steps,
            score,
            i ->
                mixed(
                    row,
                    i / steps / 2 % rows.length,
                    orders.get(i / steps).stream().limit(1 + i % steps).mapToInt(c -> c)));
    double[] values = new double[columns];
    for (int o = 0; o < orders.size(); o++) {
      double before = bases[o / 2 % rows.length];
      for (int step = 0; step < columns; step++) {
        double after = step < steps ? scores[o * steps + step] : own;
        values[orders.get(o).get(step)] += (after - before) / orders.size();
        before = after;
      }
    }
    return values;
  }

  private double[] mixed(double[] row, int other, IntStream fromRow) {
    return background.mixed(rows[other], fromRow, row);
  }

  private static double[] scores(
      int count, Function<double[][], double[]> score, IntFunction<double[]> row) {
    return IntStream.iterate(0, from -> from < count, from -> from + BLOCK)
        .mapToObj(
            from ->
                score.apply(Vectors.rows(Math.min(BLOCK, count - from), i -> row.apply(from + i))))
        .flatMapToDouble(Arrays::stream)
        .toArray();
  }
}
