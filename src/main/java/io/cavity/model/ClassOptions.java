package io.cavity.model;

import io.cavity.option.ModelOption;
import io.cavity.option.Settings;
import java.util.List;
import java.util.function.BiFunction;

/** The options of a fit that speak of classes. */
public final class ClassOptions {
  static final Settings.Key<ClassPriors> PRIORS = new Settings.Key<>(ClassPriors.observed());
  public static final Settings.Key<Decision> DECISION = new Settings.Key<>(Decision.likeliest());

  public static final ModelOption<String> CLASS_WEIGHT =
      new ModelOption<>("class-weight", String.class, null)
          .help(
              "PRIORS",
              "How common the classes will be in use: balanced, or priors:\nNo=0.9,Yes=0.1")
          .sets((s, text) -> s.with(PRIORS, ClassPriors.parse(text)));
  public static final ModelOption<String> POSITIVE =
      ofDecision("positive", String.class, Decision::positive)
          .help(
              "CLASS",
              "The class that charts, precision and thresholds speak of. Default: the later of two; a threshold needs it unless they are as plain as No and Yes.");
  public static final ModelOption<String> COST =
      ofDecision("cost", String.class, Decision::costs)
          .help(
              "COSTS",
              "Predict the class of least expected cost, from the cost of missing each: Yes=5,No=1");
  public static final ModelOption<Double> THRESHOLD =
      ofDecision("threshold", Double.class, Decision::threshold)
          .help("P", "Predict the positive class from this probability up.");

  public static final List<ModelOption<?>> ALL = List.of(CLASS_WEIGHT, POSITIVE, COST, THRESHOLD);

  private ClassOptions() {}

  private static <T> ModelOption<T> ofDecision(
      String name, Class<T> type, BiFunction<Decision, T, Decision> change) {
    return new ModelOption<>(name, type, null)
        .sets((s, value) -> s.changing(DECISION, before -> change.apply(before, value)));
  }
}
