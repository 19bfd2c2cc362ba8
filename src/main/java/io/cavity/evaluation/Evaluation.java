package io.cavity.evaluation;

import io.cavity.Notice;
import io.cavity.Noticed;
import io.cavity.fit.Model;
import io.cavity.model.Assessment;
import io.cavity.model.Classifier;
import io.cavity.targets.HeldOut;
import io.cavity.targets.RowName;
import io.cavity.targets.Scores;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The result of a {@link CrossValidation}.
 *
 * @param model fitted on all rows, for its leave-one-out estimate
 * @param repeats each repeat's folds
 * @param names of each of the {@link #pooled} rows
 * @param forward if a date is among the inputs, and the folds do not go by time already
 */
public record Evaluation(
    Model model,
    List<List<HeldOut>> repeats,
    List<Notice> notices,
    List<RowName> names,
    Optional<Forward> forward)
    implements Noticed {

  /** Folds that are each tested on rows later, by this column, than all that they learnt. */
  public record Forward(String column, Evaluation folds) {}

  /** The metric of each repeat's folds, averaged. Empty where it is undefined. */
  public OptionalDouble value(HeldOut.Measure metric) {
    return repeats.stream().flatMapToDouble(folds -> metric.over(folds).stream()).average();
  }

  /** A model's scores, row by row. Classes have a form of their own, which the baselines share. */
  public static HeldOut heldOut(Model model, Scores scores) {
    return scores instanceof HeldOut own
        ? own
        : Scored.of(Classifier.of(model).orElseThrow(), (Assessment) scores);
  }

  /** How the metric varies from one dealing of the folds to another. */
  public Spread overRepeats(HeldOut.Measure metric) {
    return Spread.of(
        repeats.stream().mapToDouble(folds -> metric.over(folds).orElseThrow()).toArray());
  }

  /**
   * The jackknife's standard error, leaving out one fold at a time. For a mean over equal folds it
   * is their deviation over √k. Repeats reuse the same rows, so they steady it but do not shrink
   * it.
   */
  public OptionalDouble standardError(HeldOut.Measure metric) {
    double variance = 0;
    for (List<HeldOut> folds : repeats) {
      int k = folds.size();
      if (k < 2) {
        return OptionalDouble.empty();
      }
      double[] values = new double[k];
      for (int f = 0; f < k; f++) {
        List<HeldOut> others = new ArrayList<>(folds);
        others.remove(f);
        OptionalDouble value = metric.over(others);
        if (value.isEmpty()) {
          return value;
        }
        values[f] = value.getAsDouble();
      }
      variance += Math.pow((k - 1) * Spread.of(values).deviation(), 2) / k / repeats.size();
    }
    return OptionalDouble.of(Math.sqrt(variance));
  }

  /** A classifier's {@link Classifier#leaveOneOut built-in estimate}, from one fit to all rows. */
  public Scored leaveOneOut() {
    return leaveOneOut(model);
  }

  static Scored leaveOneOut(Model model) {
    Classifier classifier = Classifier.of(model).orElseThrow();
    return Scored.of(classifier, classifier.leaveOneOut());
  }

  /** Every held-out prediction: each row once for each repeat. */
  public HeldOut all() {
    return HeldOut.pooled(repeats.stream().flatMap(List::stream).toList());
  }

  /** The same, of a classifier. */
  public Scored pooled() {
    return (Scored) all();
  }
}
