package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import io.cavity.targets.HeldOut;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** The ways to score predictions. Each counts a row by its weight. */
public enum Metric implements HeldOut.Measure {
  /** The share of rows whose predicted class is wrong. */
  ERROR_RATE,
  /** The mean of −ln p(true class). */
  LOG_LOSS,
  /** The mean gain in log₂ p(true class) over the training rows' class frequencies. */
  INFORMATION,
  /**
   * The mean squared error of the later of two classes' probabilities; of more, summed over all.
   */
  BRIER,
  /** The area under the ROC curve; for more than two classes, the mean over them. */
  AUC,
  /** The mean gap between predicted and observed in the {@link Reliability} bins. */
  CALIBRATION_ERROR;

  /** Empty only for no rows, or for the area under the curve of rows that are all of one class. */
  public OptionalDouble of(Scored scored) {
    return scored.rows().isEmpty()
        ? OptionalDouble.empty()
        : switch (this) {
          case ERROR_RATE -> OptionalDouble.of(scored.errorRate());
          case LOG_LOSS -> OptionalDouble.of(scored.logLoss());
          case INFORMATION -> OptionalDouble.of(scored.mean(Metric::bitsGained));
          case BRIER -> OptionalDouble.of(scored.mean(Metric::squaredError));
          case AUC -> Ranking.of(scored).stream().mapToDouble(Ranking::area).average();
          case CALIBRATION_ERROR ->
              OptionalDouble.of(
                  Reliability.of(scored).stream()
                          .mapToDouble(
                              bin -> bin.weight() * Math.abs(bin.predicted() - bin.observed()))
                          .sum()
                      / scored.weight());
        };
  }

  private static double bitsGained(Scored.Row row) {
    return (row.logProbabilities()[row.truth()] - Math.log(row.baseRate())) / Math.log(2);
  }

  /**
   * A fold that holds out more of a class has trained on less of it, so ranking rows across folds
   * is biased downwards. The area is taken within folds, unless no fold has two classes.
   */
  @Override
  public OptionalDouble over(List<HeldOut> folds) {
    OptionalDouble withinFolds =
        this == AUC
            ? folds.stream().flatMapToDouble(fold -> of((Scored) fold).stream()).average()
            : OptionalDouble.empty();
    return withinFolds.isPresent() ? withinFolds : of((Scored) HeldOut.pooled(folds));
  }

  @Override
  public String words() {
    return switch (this) {
      case INFORMATION -> "information, bits";
      case BRIER -> "Brier score";
      case AUC -> "AUC";
      default -> toString().replace('_', ' ');
    };
  }

  private static double squaredError(Scored.Row row) {
    int classes = row.logProbabilities().length;
    double sum =
        Vectors.sum(classes, k -> Math.pow(row.probability(k) - (k == row.truth() ? 1 : 0), 2));
    return classes == 2 ? sum / 2 : sum;
  }

  /** The key in output. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
