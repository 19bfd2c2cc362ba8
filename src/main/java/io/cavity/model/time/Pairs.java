package io.cavity.model.time;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.quantity.Sample;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntConsumer;
import java.util.stream.DoubleStream;

/**
 * The pairs of rows in which one is known to have ended first, by the product of their weights.
 *
 * @param concordant those in which it was predicted to, and half of those predicted alike
 */
record Pairs(double concordant, double comparable) {
  static final Pairs NONE = new Pairs(0, 0);

  /** Rows that are not kept are counted in so many classes of prediction. */
  private static final int CLASSES = 48;

  Pairs plus(Pairs other) {
    return new Pairs(concordant + other.concordant, comparable + other.comparable);
  }

  /** Harrell's concordance. */
  OptionalDouble share() {
    return comparable > 0 ? OptionalDouble.of(concordant / comparable) : OptionalDouble.empty();
  }

  /**
   * In O(n log n): from the last time back, a Fenwick tree holds the later rows by prediction. A
   * censored row outlasts the events of its own time.
   */
  static Pairs among(List<Outcome> rows, double[] predicted) {
    double[] sorted = predicted.clone();
    Arrays.sort(sorted);
    int[] order = Vectors.order(Vectors.of(rows.size(), i -> -rows.get(i).low()));
    double[] tree = new double[order.length + 1];
    IntConsumer insert =
        i -> {
          for (int k = Sample.rank(sorted, predicted[i]) + 1; k < tree.length; k += k & -k) {
            tree[k] += rows.get(i).weight();
          }
        };
    double concordant = 0;
    double comparable = 0;
    for (int from = 0, to = 0; from < order.length; from = to) {
      while (to < order.length && rows.get(order[to]).low() == rows.get(order[from]).low()) {
        to++;
      }
      int[] tied = Arrays.copyOfRange(order, from, to);
      int[] events = Arrays.stream(tied).filter(i -> rows.get(i).side() == 0).toArray();
      Arrays.stream(tied).filter(i -> rows.get(i).side() != 0).forEach(insert);
      for (int i : events) {
        int rank = Sample.rank(sorted, predicted[i]);
        double later = first(tree, order.length);
        double wrong = (first(tree, rank) + first(tree, rank + 1)) / 2;
        concordant += rows.get(i).weight() * (later - wrong);
        comparable += rows.get(i).weight() * later;
      }
      Arrays.stream(events).forEach(insert);
    }
    return new Pairs(concordant, comparable);
  }

  /** The weight of so many of the lowest ranks. */
  private static double first(double[] tree, int ranks) {
    double sum = 0;
    for (int k = ranks; k > 0; k -= k & -k) {
      sum += tree[k];
    }
    return sum;
  }

  /**
   * The size of a table of weights that stands in for any number of rows. It goes by time, which is
   * at one of these edges or between two; then by event or censoring; then by the field's mean.
   */
  static int cells(double[] edges) {
    return (2 * edges.length + 1) * 2 * CLASSES;
  }

  /** Where a row is counted in that table. */
  static int cell(double[] edges, Outcome y, double field) {
    int time = Sample.rank(edges, y.low()) + Sample.rank(edges, Math.nextUp(y.low()));
    int predicted = (int) (CLASSES * (0.5 + Math.atan(1.5 * field) / Math.PI));
    return (2 * time + y.side()) * CLASSES + Math.min(predicted, CLASSES - 1);
  }

  /**
   * Roughly, from that table. Between two edges the order is not known, so the events there are
   * taken to come before the censored rows half of the time, and each other by chance.
   */
  static Pairs in(double[] table) {
    List<Outcome> rows = new ArrayList<>();
    DoubleStream.Builder predicted = DoubleStream.builder();
    double[] events = new double[table.length / (2 * CLASSES)];
    for (int cell = 0; cell < table.length; cell++) {
      int time = cell / (2 * CLASSES);
      if (table[cell] > 0 && (cell / CLASSES) % 2 == 0) {
        events[time] += time % 2 == 0 ? table[cell] : 0;
        rows.add(new Outcome(time, time, table[cell]));
        predicted.add(cell % CLASSES);
      } else if (table[cell] > 0) {
        for (double at : new double[] {time, time % 2 == 0 ? time - 0.5 : time}) {
          rows.add(new Outcome(at, Double.POSITIVE_INFINITY, table[cell] / 2));
          predicted.add(cell % CLASSES);
        }
      }
    }
    double unknown = Vectors.dot(events, events) / 2;
    return among(rows, predicted.build().toArray()).plus(new Pairs(unknown / 2, unknown));
  }
}
