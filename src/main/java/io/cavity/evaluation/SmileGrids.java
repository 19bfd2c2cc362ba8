package io.cavity.evaluation;

import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import smile.classification.DecisionTree;
import smile.classification.GradientTreeBoost;
import smile.classification.LogisticRegression;
import smile.classification.RandomForest;
import smile.classification.SVM;
import smile.classification.SoftClassifier;
import smile.math.kernel.GaussianKernel;

/** The settings that each baseline for classes chooses among. */
final class SmileGrids {
  private static final int TREES = 200;

  /** Smile's regression takes no weights, so a row of the mean weight is repeated so many times. */
  private static final int REGRESSION_COPIES = 10;

  /** The same for Platt scaling, which grows surer with every row. */
  private static final int PLATT_COPIES = 2;

  /** The same for boosting. */
  private static final int BOOSTING_COPIES = 3;

  /** Boosting's rate, and the share of the rows that each of its trees sees. */
  private static final double RATE = 0.05;

  private static final double SEEN = 0.7;

  private SmileGrids() {}

  /** One point of a grid. It learns from the first rows, and may calibrate itself on the second. */
  @FunctionalInterface
  interface Candidate {
    UnaryOperator<double[]> fit(Observations train, Observations calibration);
  }

  static List<Candidate> machines(Observations data, long seed) {
    List<Candidate> grid = new ArrayList<>();
    for (double length : new double[] {0.25, 0.5, 1, 2, 4}) {
      for (double penalty : new double[] {0.3, 3, 30, 300}) {
        grid.add((train, held) -> machine(train, held, length * radius(data), penalty, seed));
      }
    }
    return grid;
  }

  static List<Candidate> regressions() {
    return IntStream.rangeClosed(-6, 6)
        .<Candidate>mapToObj(power -> (train, held) -> logistic(train, Math.pow(10, power / 2.0)))
        .toList();
  }

  static List<Candidate> forests(Observations data, long seed) {
    int width = data.rows()[0].length;
    return IntStream.of((int) Math.sqrt(width), Math.max(1, width / 3), Math.max(1, 2 * width / 3))
        .distinct()
        .<Candidate>mapToObj(tried -> (train, held) -> forest(train, tried, seed))
        .toList();
  }

  static List<Candidate> boosters(long seed) {
    return List.of(
        (train, held) -> boosted(train, TREES / 10, 4, seed),
        (train, held) -> boosted(train, TREES / 4, 4, seed),
        (train, held) -> boosted(train, TREES, 4, seed),
        (train, held) -> boosted(train, TREES / 2, 16, seed));
  }

  private static UnaryOperator<double[]> boosted(
      Observations train, int trees, int leaves, long seed) {
    smile.math.Math.setSeed(seed);
    Observations rows = Resampling.copies(train, BOOSTING_COPIES);
    GradientTreeBoost model =
        new GradientTreeBoost(rows.rows(), rows.levels(), trees, leaves, RATE, SEEN);
    return x -> smoothed(posterior(model, x, train.table().size()), 1e-12);
  }

  private static UnaryOperator<double[]> logistic(Observations train, double ridge) {
    Observations rows = Resampling.copies(train, REGRESSION_COPIES);
    double penalty = ridge * ((double) rows.count() / train.count());
    try {
      LogisticRegression model = new LogisticRegression(rows.rows(), rows.levels(), penalty);
      return x -> smoothed(posterior(model, x, train.table().size()), 1e-12);
    } catch (IllegalArgumentException failedSearch) {
      // Every class has rows here, so only Smile's line search can fail. It does when it starts at
      // the optimum, where the inputs say nothing.
      return x -> smoothed(train.weightByStratum(), 0);
    }
  }

  /** The typical distance of a row from the centre. */
  private static double radius(Observations data) {
    double squares =
        Vectors.sum(
            data.rows()[0].length,
            c ->
                Math.pow(
                    Spread.of(Vectors.of(data.count(), i -> data.rows()[i][c])).deviation(), 2));
    return squares > 0 ? Math.sqrt(squares) : 1;
  }

  /** Of more than two classes, each against the rest. */
  private static UnaryOperator<double[]> machine(
      Observations train, Observations held, double length, double penalty, long seed) {
    double mean = Vectors.mean(train.weights());
    double[] weights = Vectors.of(train.count(), i -> train.weights()[i] / mean);
    Observations calibration = Resampling.copies(held, PLATT_COPIES);
    List<SVM<double[]>> machines = new ArrayList<>();
    for (int k = train.table().size() == 2 ? 1 : 0; k < train.table().size(); k++) {
      smile.math.Math.setSeed(seed);
      SVM<double[]> machine = new SVM<>(new GaussianKernel(length), penalty);
      // It is an online solver, and needs two passes.
      machine.learn(train.rows(), against(train, k), weights);
      machine.learn(train.rows(), against(train, k), weights);
      machine.finish();
      machine.trainPlattScaling(calibration.rows(), against(calibration, k));
      machines.add(machine);
    }
    return x -> {
      double[] p =
          machines.size() == 1
              ? posterior(machines.get(0), x, 2)
              : Vectors.of(machines.size(), k -> posterior(machines.get(k), x, 2)[1]);
      return smoothed(p, 1e-12);
    };
  }

  private static int[] against(Observations data, int k) {
    return Arrays.stream(data.levels()).map(label -> label == k ? 1 : 0).toArray();
  }

  /**
   * A class that no tree votes for gets half a vote, or one such row would make the loss infinite.
   */
  private static UnaryOperator<double[]> forest(Observations train, int columnsTried, long seed) {
    smile.math.Math.setSeed(seed);
    DecisionTree[] trees = trees(train, columnsTried, new Random(seed));
    // Smile's own probabilities add one row of every class to every leaf.
    return x -> {
      double[] votes = new double[train.table().size()];
      Stream.of(trees).forEach(tree -> votes[tree.predict(x)]++);
      return smoothed(votes, 0.5);
    };
  }

  /** Smile's forest draws rows evenly, so with weights each tree's rows are drawn here. */
  private static DecisionTree[] trees(Observations train, int columnsTried, Random random) {
    double[][] x = train.rows();
    int[] y = train.levels();
    int leaves = Math.max(2, train.count());
    if (Resampling.isEven(train)) {
      return new RandomForest(null, x, y, TREES, leaves, 1, columnsTried, 1.0).getTrees();
    }
    int[][] order = smile.math.Math.sort(x);
    return Stream.generate(() -> Resampling.bootstrap(train.weights(), random))
        .limit(TREES)
        .map(
            drawn ->
                new DecisionTree(
                    null, x, y, leaves, 1, columnsTried, DecisionTree.SplitRule.GINI, drawn, order))
        .toArray(DecisionTree[]::new);
  }

  private static double[] posterior(SoftClassifier<double[]> model, double[] x, int classes) {
    double[] p = new double[classes];
    model.predict(x, p);
    return p;
  }

  private static double[] smoothed(double[] p, double least) {
    double total = Vectors.sum(p.length, k -> p[k] + least);
    return Vectors.of(p.length, k -> (p[k] + least) / total);
  }
}
