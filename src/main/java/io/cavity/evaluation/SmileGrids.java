package io.cavity.evaluation;

import io.cavity.evaluation.Baseline.Candidate;
import io.cavity.inference.Observations;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import smile.classification.DecisionTree;
import smile.classification.LogisticRegression;
import smile.classification.RandomForest;
import smile.classification.SVM;
import smile.classification.SoftClassifier;
import smile.math.kernel.GaussianKernel;

/** The settings that each baseline chooses among. This is the one place that reaches Smile. */
final class SmileGrids {
  private static final int TREES = 200;

  static {
    // Smile's own pool would draw unseeded numbers. Folds run in parallel instead.
    System.setProperty("smile.threads", "1");
  }

  private SmileGrids() {}

  static List<Candidate> of(Baseline baseline, Observations data, long seed) {
    int width = data.rows()[0].length;
    List<Candidate> grid = new ArrayList<>();
    switch (baseline) {
      case SVM -> {
        for (double length : new double[] {0.25, 0.5, 1, 2, 4}) {
          for (double penalty : new double[] {0.3, 3, 30, 300}) {
            grid.add((train, held) -> machine(train, held, length * radius(data), penalty, seed));
          }
        }
      }
      case LOGISTIC -> {
        for (int power = -6; power <= 6; power++) {
          double ridge = Math.pow(10, power / 2.0);
          grid.add((train, held) -> logistic(train, ridge));
        }
      }
      case FOREST ->
          IntStream.of((int) Math.sqrt(width), Math.max(1, width / 3), Math.max(1, 2 * width / 3))
              .distinct()
              .forEach(tried -> grid.add((train, held) -> forest(train, tried, seed)));
    }
    return grid;
  }

  private static UnaryOperator<double[]> logistic(Observations train, double ridge) {
    try {
      LogisticRegression model = new LogisticRegression(train.rows(), train.levels(), ridge);
      return x -> smoothed(posterior(model, x, train.table().size()), 1e-12);
    } catch (IllegalArgumentException failedSearch) {
      // Every class has rows here, so only Smile's line search can fail. It does when it starts at
      // the optimum, where the inputs say nothing.
      return x -> smoothed(train.sizes(), 0);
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
    List<SVM<double[]>> machines = new ArrayList<>();
    for (int k = train.table().size() == 2 ? 1 : 0; k < train.table().size(); k++) {
      smile.math.Math.setSeed(seed);
      SVM<double[]> machine = new SVM<>(new GaussianKernel(length), penalty);
      // It is an online solver, and needs two passes.
      machine.learn(train.rows(), against(train, k));
      machine.learn(train.rows(), against(train, k));
      machine.finish();
      machine.trainPlattScaling(held.rows(), against(held, k));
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
    int leaves = Math.max(2, train.count());
    DecisionTree[] trees =
        new RandomForest(null, train.rows(), train.levels(), TREES, leaves, 1, columnsTried, 1.0)
            .getTrees();
    // Smile's own probabilities add one row of every class to every leaf.
    return x -> {
      double[] votes = new double[train.table().size()];
      Stream.of(trees).forEach(tree -> votes[tree.predict(x)]++);
      return smoothed(votes, 0.5);
    };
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
