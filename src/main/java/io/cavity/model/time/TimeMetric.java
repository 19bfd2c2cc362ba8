package io.cavity.model.time;

import io.cavity.targets.HeldOut;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** The ways to score predictions of a time. {@link TimeScores} says what each is. */
public enum TimeMetric implements HeldOut.Measure {
  CONCORDANCE("concordance"),
  BRIER("Brier score"),
  LOG_LOSS("log loss");

  /** Smaller folds have too few pairs of their own. */
  private static final int LEAST_ROWS = 5;

  private final String words;

  TimeMetric(String words) {
    this.words = words;
  }

  /** Empty where it is undefined. */
  public OptionalDouble of(TimeScores scores) {
    return switch (this) {
      case CONCORDANCE -> scores.concordance();
      case BRIER -> OptionalDouble.of(scores.brier());
      case LOG_LOSS -> OptionalDouble.of(scores.logLoss());
    };
  }

  /** Pairs are made within folds, since two models' predictions differ by more than their rows. */
  @Override
  public OptionalDouble over(List<HeldOut> folds) {
    List<TimeScores> all = folds.stream().map(TimeScores.class::cast).toList();
    TimeSums sum =
        all.stream().map(fold -> fold.totals.own()).reduce(TimeSums.NONE, TimeSums::plus);
    if (this != CONCORDANCE) {
      return OptionalDouble.of(sum.mean(this == BRIER ? TimeSums.Sum.BRIER : TimeSums.Sum.LOSS));
    }
    return sum.get(TimeSums.Sum.ROWS) < LEAST_ROWS * folds.size()
        ? of((TimeScores) HeldOut.pooled(folds))
        : all.stream().map(fold -> fold.pairs.get()).reduce(Pairs.NONE, Pairs::plus).share();
  }

  @Override
  public String words() {
    return words;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
