package io.cavity.evaluation;

import io.cavity.numerics.Vectors;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** The ways to score predictions. Each counts a row by its weight. */
public enum Metric {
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
  /** The area under the {@link Roc} curve; for more than two classes, the mean over them. */
  AUC,
  /** The mean gap between predicted and observed in the {@link Reliability} bins. */
  CALIBRATION_ERROR;

  /** Empty only for the area under the curve of rows that are all of one class. */
  public OptionalDouble of(Scored scored) {
    return switch (this) {
      case ERROR_RATE -> mean(scored, row -> row.isWrong() ? 1 : 0);
      case LOG_LOSS -> mean(scored, row -> -row.logProbabilities()[row.truth()]);
      case INFORMATION ->
          mean(
              scored,
              row ->
                  (row.logProbabilities()[row.truth()] - Math.log(row.baseRate())) / Math.log(2));
      case BRIER -> mean(scored, Metric::squaredError);
      case AUC -> Roc.of(scored).stream().mapToDouble(Roc::area).average();
      case CALIBRATION_ERROR ->
          OptionalDouble.of(
              Reliability.of(scored).stream()
                      .mapToDouble(bin -> bin.weight() * Math.abs(bin.predicted() - bin.observed()))
                      .sum()
                  / scored.weight());
    };
  }

  private static OptionalDouble mean(Scored scored, ToDoubleFunction<Scored.Row> score) {
    return scored.rows().isEmpty()
        ? OptionalDouble.empty()
        : OptionalDouble.of(
            scored.rows().stream().mapToDouble(row -> row.weight() * score.applyAsDouble(row)).sum()
                / scored.weight());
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
