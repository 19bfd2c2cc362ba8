package io.cavity.evaluation;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.model.Classifier;
import io.cavity.targets.RowName;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;

/**
 * The result of a {@link CrossValidation}.
 *
 * @param model fitted on all rows, for its leave-one-out estimate
 * @param repeats each repeat's folds
 * @param names of each of the {@link #pooled} rows
 */
public record Evaluation(
    Classifier model, List<List<Scored>> repeats, List<Notice> notices, List<RowName> names)
    implements Noticed {

  /** The metric of each repeat's folds, averaged. Empty where it is undefined. */
  public OptionalDouble value(Metric metric) {
    return repeats.stream().flatMapToDouble(folds -> of(metric, folds).stream()).average();
  }

  /**
   * A fold that holds out more of a class has trained on less of it, so ranking rows across folds
   * is biased downwards. The area is taken within folds, unless no fold has two classes.
   */
  private static OptionalDouble of(Metric metric, List<Scored> folds) {
    OptionalDouble withinFolds =
        metric == Metric.AUC
            ? folds.stream().flatMapToDouble(fold -> metric.of(fold).stream()).average()
            : OptionalDouble.empty();
    return withinFolds.isPresent() ? withinFolds : metric.of(Scored.pooled(folds));
  }

  /** How the metric varies from one dealing of the folds to another. */
  public Spread overRepeats(Metric metric) {
    return Spread.of(
        repeats.stream().mapToDouble(folds -> of(metric, folds).orElseThrow()).toArray());
  }

  /**
   * The jackknife's standard error, leaving out one fold at a time. For a mean over equal folds it
   * is their deviation over √k. Repeats reuse the same rows, so they steady it but do not shrink
   * it.
   */
  public OptionalDouble standardError(Metric metric) {
    double variance = 0;
    for (List<Scored> folds : repeats) {
      int k = folds.size();
      double[] values = new double[k];
      for (int f = 0; f < k; f++) {
        List<Scored> others = new ArrayList<>(folds);
        others.remove(f);
        OptionalDouble value = of(metric, others);
        if (value.isEmpty()) {
          return value;
        }
        values[f] = value.getAsDouble();
      }
      variance += Math.pow((k - 1) * Spread.of(values).deviation(), 2) / k / repeats.size();
    }
    return OptionalDouble.of(Math.sqrt(variance));
  }

  /** The built-in estimate on all rows. Tuning has seen them all, so it flatters a little. */
  public Scored leaveOneOut() {
    return Scored.of(model, model.leaveOneOut());
  }

  /** Every held-out prediction: each row once for each repeat. */
  public Scored pooled() {
    return Scored.pooled(repeats.stream().flatMap(List::stream).toList());
  }
}
