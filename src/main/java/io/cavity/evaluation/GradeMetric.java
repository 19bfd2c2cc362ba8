package io.cavity.evaluation;

import io.cavity.model.GradeErrors;
import io.cavity.targets.HeldOut;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** The ways to score predictions of grades that heed their order. See {@link GradeErrors}. */
public enum GradeMetric implements HeldOut.Measure {
  MAE("mean absolute error"),
  KAPPA("quadratic kappa"),
  RANKED_PROBABILITY_SCORE("ranked probability score");

  private final String words;

  GradeMetric(String words) {
    this.words = words;
  }

  public OptionalDouble of(GradeErrors errors) {
    return switch (this) {
      case MAE -> OptionalDouble.of(errors.meanAbsoluteError());
      case KAPPA -> errors.kappa();
      case RANKED_PROBABILITY_SCORE -> OptionalDouble.of(errors.rankedProbabilityScore());
    };
  }

  /** The classes are taken as grades, in their order. Empty for no rows. */
  public OptionalDouble of(Scored scored) {
    GradeErrors.Builder errors = new GradeErrors.Builder(scored.classes());
    for (Scored.Row row : scored.rows()) {
      errors.add(row.truth(), row.predicted(), row.logProbabilities(), row.weight());
    }
    return scored.rows().isEmpty() ? OptionalDouble.empty() : of(errors.build());
  }

  @Override
  public OptionalDouble over(List<HeldOut> folds) {
    return of((Scored) HeldOut.pooled(folds));
  }

  @Override
  public String words() {
    return words;
  }

  /** The key in output. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
