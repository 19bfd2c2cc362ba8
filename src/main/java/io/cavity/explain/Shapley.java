package io.cavity.explain;

import io.cavity.fit.Model;
import io.cavity.inference.Posterior;
import io.cavity.kernel.MixedRows;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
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

  /** A block may have so many kernel values. Each that starts within a walk starts afresh. */
  private static final int BLOCK_VALUES = 2_000_000;

  private final Columns layout;
  private final Workers workers;
  private final int block;
  private final MixedRows mixing;
  private final int columns;
  private final boolean isExact;
  private final double[][] rows;

  /**
   * Pairs, which take the background rows in turn. They serve every row, so that an explanation
   * does not depend on the rest of its table.
   */
  private final List<int[]> orders = new ArrayList<>();

  /** Each order but for its last step, which leads to the row itself. */
  private final List<MixedRows.Walk> walks = new ArrayList<>();

  Shapley(Model model, Background background) {
    Posterior posterior = model.posterior();
    int compared =
        model.logEvidenceError().isPresent() ? Integer.MAX_VALUE : posterior.rows().length;
    layout = model.columns();
    workers = posterior.process().workers();
    columns = background.columns();
    double budget = Vectors.clamp(WORK / compared, LEAST_BUDGET, MOST_BUDGET);
    isExact = (Math.pow(2, columns) - 2) * background.size() <= 4 * budget;
    int pairs = Math.max(LEAST_ROWS, (int) budget / (2 * columns));
    rows = background.few(isExact ? background.size() : pairs);
    mixing = background.mixing(rows);
    block = Math.max(posterior.block(), Math.min(columns - 1, BLOCK_VALUES / compared));
    Random random = new Random(0);
    for (int b = 0; b < pairs - pairs % rows.length && !isExact; b++) {
      List<Integer> order = new ArrayList<>(IntStream.range(0, columns).boxed().toList());
      Collections.shuffle(order, random);
      for (int way = 0; way < 2; way++) {
        int[] own = order.stream().mapToInt(c -> c).toArray();
        orders.add(own);
        walks.add(new MixedRows.Walk(b % rows.length, Arrays.copyOf(own, columns - 1)));
        Collections.reverse(order);
      }
    }
  }

  /** How many one explanation takes. */
  int predictions() {
    return isExact ? ((1 << columns) - 2) * rows.length : walks.size() * (columns - 1);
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
  double[] values(double[] row, double own, double[] bases, Function<NewRows, double[]> score) {
    return isExact ? byEverySet(row, own, bases, score) : byOrders(row, own, bases, score);
  }

  private double[] byEverySet(
      double[] row, double own, double[] bases, Function<NewRows, double[]> score) {
    int all = (1 << columns) - 1;
    IntFunction<double[]> mixed =
        i ->
            layout.mixed(
                rows[i % rows.length],
                row,
                IntStream.range(0, columns)
                    .filter(c -> ((1 + i / rows.length) >> c & 1) == 1)
                    .toArray());
    double[] scores =
        scores(
            score, (from, to) -> NewRows.of(Vectors.rows(to - from, i -> mixed.apply(from + i))));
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
      double[] row, double own, double[] bases, Function<NewRows, double[]> score) {
    int steps = columns - 1;
    double[] scores = scores(score, (from, to) -> mixing.along(walks, row, from, to));
    double[] values = new double[columns];
    for (int o = 0; o < orders.size(); o++) {
      double before = bases[walks.get(o).row()];
      for (int step = 0; step < columns; step++) {
        double after = step < steps ? scores[o * steps + step] : own;
        values[orders.get(o)[step]] += (after - before) / orders.size();
        before = after;
      }
    }
    return values;
  }

  private double[] scores(Function<NewRows, double[]> score, Workers.Reading<NewRows> rowsOf) {
    return Vectors.join(
        workers
            .mapRuns(predictions(), block, (from, to) -> score.apply(rowsOf.of(from, to)))
            .toArray(double[][]::new));
  }
}
