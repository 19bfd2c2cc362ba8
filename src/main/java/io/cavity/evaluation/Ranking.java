package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;

/**
 * Rows by falling probability of one class, as the weight passed at each step. The first step has
 * passed none, and tied rows are passed together.
 *
 * @param hits the weight of the rows of the class
 * @param alarms that of the others
 */
record Ranking(double[] hits, double[] alarms) {
  /** Log probabilities within this ratio are tied: equal rows can differ so much by rounding. */
  private static final double TIED = 1 + 1e-10;

  /** Empty unless there are rows in and out of the class. */
  static Optional<Ranking> of(Scored scored, int classIndex) {
    List<Scored.Row> rows = scored.rows();
    double[] doubts = Vectors.of(rows.size(), i -> -rows.get(i).logProbabilities()[classIndex]);
    int[] order = Vectors.order(doubts);
    DoubleStream.Builder hits = DoubleStream.builder().add(0);
    DoubleStream.Builder alarms = DoubleStream.builder().add(0);
    double[] passed = new double[2];
    for (int i = 0; i < order.length; i++) {
      Scored.Row row = rows.get(order[i]);
      passed[row.truth() == classIndex ? 1 : 0] += row.weight();
      if (i + 1 == order.length || doubts[order[i + 1]] > TIED * doubts[order[i]]) {
        alarms.add(passed[0]);
        hits.add(passed[1]);
      }
    }
    return passed[0] == 0 || passed[1] == 0
        ? Optional.empty()
        : Optional.of(new Ranking(hits.build().toArray(), alarms.build().toArray()));
  }

  /** Each step's share of the last. */
  static double[] rates(double[] passed) {
    return Vectors.of(passed.length, i -> passed[i] / passed[passed.length - 1]);
  }
}
