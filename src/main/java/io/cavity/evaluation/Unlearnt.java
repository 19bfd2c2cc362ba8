package io.cavity.evaluation;

import io.cavity.fit.Model;
import io.cavity.model.Classifier;
import io.cavity.numerics.Vectors;
import io.cavity.table.Table;
import io.cavity.targets.HeldOut;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Scores a fold that may hold out classes which it has not learnt. Their rows are errors. In every
 * row of the fold, each such class has the chance that one more training row would give it as its
 * share.
 */
final class Unlearnt {
  private final Split split;
  private final Model whole;
  private final List<String> classes;

  /** Of each class, in training. */
  private final long[] counts;

  private final int[] truths;

  private Unlearnt(Split split, Model whole) {
    this.split = split;
    this.whole = whole;
    classes = whole.encoding().classes();
    counts = new long[classes.size()];
    Arrays.stream(whole.encoding().encoder().labels(split.train()))
        .filter(k -> k >= 0)
        .forEach(k -> counts[k]++);
    truths = whole.encoding().encoder().labels(split.test());
  }

  /**
   * In the terms of a fit to the whole table. The trial is given only classes that it can learn,
   * and is not run if there is just one.
   */
  static HeldOut score(Split split, Model whole, Function<Split, HeldOut> trial) {
    Optional<Unlearnt> lacking =
        Classifier.of(whole)
            .map(any -> new Unlearnt(split, whole))
            .filter(fold -> fold.lacking() > 0);
    return lacking.isPresent()
        ? lacking.get().score(trial)
        : trial.apply(split).under(whole.target());
  }

  /** Of a class, in a fold that has learnt so many rows and lacks so many classes. */
  static double chance(long rows, long lacking) {
    return 1.0 / (rows + lacking);
  }

  private long lacking() {
    return Arrays.stream(counts).filter(count -> count == 0).count();
  }

  private Scored score(Function<Split, HeldOut> trial) {
    int standIn = Vectors.argMax(Vectors.of(counts.length, k -> counts[k]));
    List<String> labels =
        Arrays.stream(truths).mapToObj(k -> classes.get(counts[k] > 0 ? k : standIn)).toList();
    Table testable = split.test().withColumn(whole.encoding().labelColumn(), labels);
    HeldOut answers =
        lacking() == classes.size() - 1
            ? allOf(standIn)
            : trial.apply(new Split(split.train(), testable));
    Scored known = (Scored) answers.under(whole.target());
    // A model of listed grades has a chance of its own for one that it has not met.
    List<String> answered = ((Scored) answers).classes();
    IntPredicate isUnknown = k -> !answered.contains(classes.get(k));
    List<Scored.Row> rows =
        IntStream.range(0, truths.length)
            .mapToObj(i -> widened(known.rows().get(i), truths[i], isUnknown))
            .toList();
    return new Scored(classes, rows, known.rule());
  }

  private Scored allOf(int only) {
    double[] weights = whole.encoding().encoder().weights(split.test());
    return new Scored(
        List.of(classes.get(only)),
        Arrays.stream(weights).mapToObj(w -> new Scored.Row(0, 0, new double[1], 1, w)).toList());
  }

  private Scored.Row widened(Scored.Row row, int truth, IntPredicate isUnknown) {
    double each = chance(Arrays.stream(counts).sum(), lacking());
    double rest = 1 - lacking() * each;
    double known = 1 - IntStream.range(0, counts.length).filter(isUnknown).count() * each;
    double[] logs =
        Vectors.of(
            counts.length,
            k -> isUnknown.test(k) ? Math.log(each) : row.logProbabilities()[k] + Math.log(known));
    double baseRate = counts[truth] == 0 ? each : rest * row.baseRate();
    return new Scored.Row(truth, row.predicted(), logs, baseRate, row.weight());
  }
}
