package io.cavity.evaluation;

import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import smile.regression.GradientTreeBoost;
import smile.regression.RegressionTree;
import smile.regression.RidgeRegression;

/** The settings that each baseline for a number chooses among. */
final class SmileRegressions {
  private static final int TREES = 200;
  private static final int LEAST_LEAF = 2;

  /** Boosting's rate, and the share of the rows that each of its trees sees. */
  private static final double RATE = 0.1;

  private static final double SEEN = 0.7;

  /** Boosting takes no weights, so a row of the mean weight is repeated so many times. */
  private static final int COPIES = 3;

  private SmileRegressions() {}

  /** One point of a grid. */
  @FunctionalInterface
  interface Candidate {
    ToDoubleFunction<double[]> fit(Observations train);
  }

  static List<Candidate> ridges() {
    return IntStream.rangeClosed(-3, 4)
        .<Candidate>mapToObj(power -> train -> ridge(train, Math.pow(10, power)))
        .toList();
  }

  static List<Candidate> forests(Observations data, long seed) {
    int width = data.rows()[0].length;
    return IntStream.of((width + 2) / 3, (2 * width + 2) / 3)
        .distinct()
        .<Candidate>mapToObj(tried -> train -> forest(train, tried, seed))
        .toList();
  }

  static List<Candidate> boosters(long seed) {
    return List.of(
        train -> boosted(train, TREES / 5, 4, seed),
        train -> boosted(train, TREES, 4, seed),
        train -> boosted(train, TREES, 16, seed));
  }

  private static double[] labels(Observations data) {
    return Vectors.of(data.count(), i -> data.outcome(0, i).low());
  }

  /**
   * Smile's takes no weights, no constant column and no wide table. So each row is centred and
   * scaled here, the penalty is a row for each column, and every row's mirror image holds the
   * intercept at 0.
   */
  private static ToDoubleFunction<double[]> ridge(Observations train, double penalty) {
    int n = train.count();
    int width = train.rows()[0].length;
    double[] shares = Vectors.shares(train.weights());
    double[] labels = labels(train);
    double level = Vectors.dot(shares, labels);
    double[] centre = Vectors.of(width, c -> Vectors.sum(n, i -> shares[i] * train.rows()[i][c]));
    double[][] x = new double[2 * (n + width)][width];
    double[] y = new double[x.length];
    for (int k = 0; k < x.length; k++) {
      int i = k / 2;
      double size = (k % 2 == 0 ? 1 : -1) * Math.sqrt(i < n ? n * shares[i] : penalty);
      if (i < n) {
        x[k] = Vectors.times(size, Vectors.minus(train.rows()[i], centre));
        y[k] = size * (labels[i] - level);
      } else {
        x[k][i - n] = size;
      }
    }
    RidgeRegression model = new RidgeRegression(x, y, 1e-8);
    return row -> level + model.predict(Vectors.minus(row, centre));
  }

  /** Smile's forest draws rows evenly, so each tree's rows are drawn here. */
  private static ToDoubleFunction<double[]> forest(Observations train, int tried, long seed) {
    smile.math.Math.setSeed(seed);
    Random random = new Random(seed);
    double[][] x = train.rows();
    double[] y = labels(train);
    int[][] order = smile.math.Math.sort(x);
    int leaves = Math.max(2, y.length);
    List<RegressionTree> trees =
        Stream.generate(() -> Resampling.bootstrap(train.weights(), random))
            .limit(TREES)
            .map(
                drawn ->
                    new RegressionTree(null, x, y, leaves, LEAST_LEAF, tried, order, drawn, null))
            .toList();
    return row -> Vectors.sum(TREES, k -> trees.get(k).predict(row)) / TREES;
  }

  private static ToDoubleFunction<double[]> boosted(
      Observations train, int trees, int leaves, long seed) {
    smile.math.Math.setSeed(seed);
    Observations rows = Resampling.copies(train, COPIES);
    GradientTreeBoost model =
        new GradientTreeBoost(
            rows.rows(),
            labels(rows),
            GradientTreeBoost.Loss.LeastSquares,
            trees,
            leaves,
            RATE,
            SEEN);
    return model::predict;
  }
}
