package io.cavity.model.number;

import io.cavity.targets.HeldOut;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;

/** The ways to score predictions of a number. {@link Errors} says what each is. */
public enum NumberMetric implements HeldOut.Measure {
  RMSE("RMSE"),
  MAE("MAE"),
  R2("R²"),
  CRPS("CRPS"),
  COVERAGE("coverage"),
  LOG_LOSS("log loss");

  private final String words;

  NumberMetric(String words) {
    this.words = words;
  }

  /** Empty where it is undefined. */
  public OptionalDouble of(Errors errors) {
    return switch (this) {
      case RMSE -> OptionalDouble.of(errors.rmse());
      case MAE -> OptionalDouble.of(errors.mae());
      case R2 -> errors.r2();
      case CRPS -> OptionalDouble.of(errors.crps());
      case COVERAGE -> OptionalDouble.of(errors.coverage());
      case LOG_LOSS -> OptionalDouble.of(errors.logLoss());
    };
  }

  @Override
  public OptionalDouble over(List<HeldOut> folds) {
    Totals all = folds.stream().map(f -> ((Errors) f).totals).reduce(Totals::plus).orElseThrow();
    return of(new Errors(all, all));
  }

  @Override
  public String words() {
    return words;
  }

  @Override
  public boolean isInUnits() {
    return this == RMSE || this == MAE || this == CRPS;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
