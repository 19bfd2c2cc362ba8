package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * Rows by falling probability of one class, as the weight passed at each step. The first step has
 * passed none, and tied rows are passed together. The ROC curve and the precision–recall curve are
 * read off it.
 *
 * @param hits the weight of the rows of the class
 * @param alarms that of the others
 */
public record Ranking(String className, double[] hits, double[] alarms) {
  /** Log probabilities within this ratio are tied: equal rows can differ so much by rounding. */
  private static final double TIED = 1 + 1e-10;

  /**
   * Of two classes the later one's; otherwise that of every class which has rows in and out of it.
   */
  public static List<Ranking> of(Scored scored) {
    int classes = scored.classes().size();
    return IntStream.range(classes == 2 ? 1 : 0, classes)
        .mapToObj(k -> of(scored, k))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Empty unless there are rows in and out of the class. */
  public static Optional<Ranking> of(Scored scored, int classIndex) {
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
    String name = scored.classes().get(classIndex);
    return passed[0] == 0 || passed[1] == 0
        ? Optional.empty()
        : Optional.of(new Ranking(name, hits.build().toArray(), alarms.build().toArray()));
  }

  /** The ROC curve runs across these, from 0 to 1. Tied rows make a diagonal. */
  public double[] falsePositiveRates() {
    return rates(alarms);
  }

  public double[] truePositiveRates() {
    return rates(hits);
  }

  /** Under the ROC curve. */
  public double area() {
    double[] x = falsePositiveRates();
    double[] y = truePositiveRates();
    return Vectors.sum(x.length - 1, i -> (x[i + 1] - x[i]) * (y[i + 1] + y[i]) / 2);
  }

  /** At each step but the first, as are the precisions. */
  public double[] recalls() {
    return Arrays.copyOfRange(rates(hits), 1, hits.length);
  }

  public double[] precisions() {
    return Vectors.of(hits.length - 1, i -> hits[i + 1] / (hits[i + 1] + alarms[i + 1]));
  }

  /** The mean, over the rows of the class, of the precision at which each is found. */
  public double averagePrecision() {
    double[] found = rates(hits);
    double[] precisions = precisions();
    return Vectors.sum(precisions.length, i -> precisions[i] * (found[i + 1] - found[i]));
  }

  /** Each step's share of the last. */
  private static double[] rates(double[] passed) {
    return Vectors.of(passed.length, i -> passed[i] / passed[passed.length - 1]);
  }
}
