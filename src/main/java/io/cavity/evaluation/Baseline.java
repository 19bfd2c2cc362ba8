package io.cavity.evaluation;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.evaluation.SmileGrids.Candidate;
import io.cavity.fit.TrainingSet;
import io.cavity.inference.Observations;
import io.cavity.model.ClassTarget;
import io.cavity.numerics.Vectors;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Smile's classifiers, on the inputs and weights that Cavity gets. Each picks its settings from a
 * grid by the log loss of five inner folds of the training rows, and so never sees a held-out row.
 */
public enum Baseline implements Peer {
  /** An rbf support vector machine with Platt scaling. */
  SVM,
  /** Logistic regression with a ridge penalty. */
  LOGISTIC,
  /** A random forest. */
  FOREST,
  /** Gradient-boosted trees. */
  BOOSTING;

  private record Inner(Observations train, Observations held) {}

  private record Trial(Candidate candidate, List<UnaryOperator<double[]>> models, double loss) {}

  @Override
  public Scored test(Split split, Schema schema, long seed) {
    Encoding encoding =
        ClassTarget.withoutEmptyClasses(
            Encoding.fit(split.train(), schema, ignored -> {}), split.train());
    ClassTarget classes = ClassTarget.of(encoding);
    Observations train =
        classes.observations(
            TrainingSet.read(classes, split.train(), encoding, encoding.encoder(), ignored -> {}));
    Observations test = labelledRows(split.test(), encoding.weighedOn(split.test()));
    UnaryOperator<double[]> model = tuned(train, seed);
    double[] shares = Vectors.shares(train.weightByStratum());
    List<Scored.Row> rows = new ArrayList<>();
    for (int i = 0; i < test.count(); i++) {
      double[] p = model.apply(test.rows()[i]);
      int truth = test.levels()[i];
      double[] logs = Arrays.stream(p).map(Math::log).toArray();
      rows.add(new Scored.Row(truth, Vectors.argMax(p), logs, shares[truth], test.weights()[i]));
    }
    return new Scored(encoding.classes(), rows);
  }

  private static Observations labelledRows(Table table, Encoding encoding) {
    ClassTarget classes = ClassTarget.of(encoding);
    return classes.observations(classes.read(table, encoding, encoding.encoder()));
  }

  private static Observations where(Observations data, IntPredicate wanted) {
    return data.select(IntStream.range(0, data.count()).filter(wanted).toArray());
  }

  private UnaryOperator<double[]> tuned(Observations train, long seed) {
    List<Inner> folds = innerFolds(train, new Random(seed));
    Trial best =
        grid(train, seed).stream()
            .map(candidate -> trial(candidate, folds))
            .min(Comparator.comparingDouble(Trial::loss))
            .orElseThrow();
    if (this != SVM) {
      return best.candidate.fit(train, train);
    }
    // Platt scaling needs rows that the machine has not seen, so the folds' machines are averaged.
    return x ->
        best.models.stream()
            .map(m -> Vectors.times(1.0 / folds.size(), m.apply(x)))
            .reduce((a, b) -> Vectors.plus(a, 1, b))
            .orElseThrow();
  }

  private List<Candidate> grid(Observations train, long seed) {
    return Peer.withSmile(
        () ->
            switch (this) {
              case SVM -> SmileGrids.machines(train, seed);
              case LOGISTIC -> SmileGrids.regressions();
              case FOREST -> SmileGrids.forests(train, seed);
              case BOOSTING -> SmileGrids.boosters(seed);
            });
  }

  private static Trial trial(Candidate candidate, List<Inner> folds) {
    List<UnaryOperator<double[]>> models = new ArrayList<>();
    double loss = 0;
    for (Inner fold : folds) {
      UnaryOperator<double[]> model = candidate.fit(fold.train, fold.held);
      models.add(model);
      loss -=
          Vectors.sum(
              fold.held.count(),
              i ->
                  fold.held.weights()[i]
                      * Math.log(model.apply(fold.held.rows()[i])[fold.held.levels()[i]]));
    }
    return new Trial(candidate, models, loss);
  }

  /**
   * Stratified pairs of training and held-out rows, in whole groups if they allow it. A class's
   * only row stays in training.
   */
  private static List<Inner> innerFolds(Observations data, Random random) {
    if (data.members().size() >= INNER_FOLDS) {
      List<String> groups = Arrays.stream(data.groups()).mapToObj(Integer::toString).toList();
      List<Inner> byGroup =
          new Folding("", data.levels(), data.sizes().length, groups, new double[0])
              .folds(INNER_FOLDS, random).stream()
                  .map(fold -> new Inner(data.select(fold.train()), data.select(fold.test())))
                  .toList();
      if (byGroup.stream()
          .flatMapToDouble(fold -> Arrays.stream(fold.train.sizes()))
          .allMatch(n -> n > 0)) {
        return byGroup;
      }
    }
    double[] counts = data.sizes();
    IntStream spare = IntStream.range(0, data.count()).filter(i -> counts[data.levels()[i]] > 1);
    List<Integer> order = Strata.shuffled(spare.boxed().toList(), random);
    if (order.size() < 2 * INNER_FOLDS) {
      throw new InputException(
          Code.TOO_FEW_ROWS,
          "{baselines} tunes on at least %s training rows, in every fold, whose class has another row there; one has %s. Give more rows or more {folds}.",
          2 * INNER_FOLDS,
          order.size());
    }
    order.sort(Comparator.comparingInt(i -> data.levels()[i]));
    int[] fold = new int[data.count()];
    IntStream.range(0, order.size()).forEach(i -> fold[order.get(i)] = 1 + i % INNER_FOLDS);
    return IntStream.rangeClosed(1, INNER_FOLDS)
        .mapToObj(f -> new Inner(where(data, i -> fold[i] != f), where(data, i -> fold[i] == f)))
        .toList();
  }

  /** The name in output. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
