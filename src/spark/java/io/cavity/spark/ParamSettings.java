package io.cavity.spark;

import static io.cavity.spark.OptionParams.nameOf;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.Method;
import io.cavity.linalg.Backend;
import io.cavity.model.ClassOptions;
import io.cavity.model.Trainer;
import io.cavity.option.Keys;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;

/** Reads Spark's parameters as a {@link Trainer}'s settings. */
final class ParamSettings {
  /** The options that the model of basisFrom leaves open. */
  private static final List<ModelOption<?>> OPEN =
      List.of(
          Options.WEIGHT,
          ClassOptions.POSITIVE,
          ClassOptions.COST,
          ClassOptions.THRESHOLD,
          ClassOptions.CLASS_WEIGHT,
          Options.TOLERANCE,
          Options.MAX_ITERATIONS,
          Options.SEED,
          Options.BACKEND);

  private ParamSettings() {}

  /**
   * What {@code getOrDefault} gives for the parameters of a fit. NaN and 0 stand for what the fit
   * settles.
   */
  static void setFitDefaults(FitParams params) {
    for (Param<?> param : params.params()) {
      if (!params.hasDefault(param)) {
        params.setDefault(params.getParam(param.name()), usual(param));
      }
    }
  }

  private static Object usual(Param<?> param) {
    return switch (param.name()) {
      case "noise" -> 1.0;
      case "flip" -> 0.0;
      case "degree" -> 2;
      case "tolerance" -> Settings.NONE.get(Options.TOLERANCE);
      case "maxIterations" -> Settings.NONE.get(Options.MAX_ITERATIONS);
      case "seed" -> Settings.NONE.get(Options.SEED);
      case "sampleRows" -> ClusterFit.SAMPLE_ROWS;
      case "scale" -> "standard";
      case "tune" -> "evidence";
      case "link" -> "probit";
      case "basis" -> 0;
      default ->
          switch (param.getClass().getSimpleName()) {
            case "BooleanParam" -> false;
            case "DoubleParam" -> Double.NaN;
            case "StringArrayParam" -> new String[0];
            default -> "";
          };
    };
  }

  static void setDefaults(ColumnParams params) {
    requireSpark4(org.apache.spark.package$.MODULE$.SPARK_VERSION());
    params.setDefault(params.featuresCol(), "features");
    params.setDefault(params.rawPredictionCol(), "rawPrediction");
    params.setDefault(params.probabilityCol(), "probability");
    params.setDefault(params.predictionCol(), "prediction");
    params.setDefault(params.predictedLabelCol(), "predictedLabel");
    params.setDefault(params.backend(), "auto");
    params.setDefault(params.thresholds(), new double[0]);
  }

  /** Spark 3 would run a whole fit, and then fail to save it. */
  static void requireSpark4(String version) {
    if (version.matches("[0-3]\\..*")) {
      throw new InputException(
          Code.MISSING_LIBRARY, "Cavity needs Spark 4 or later, and this is Spark %s.", version);
    }
  }

  static <T> Optional<T> given(Params params, Param<T> param) {
    return params.isSet(param) ? Optional.of(params.getOrDefault(param)) : Optional.empty();
  }

  static Backend backend(ColumnParams params) {
    return choice(Options.BACKEND, params.getOrDefault(params.backend()));
  }

  static Trainer trainer(FitParams params) {
    Trainer trainer =
        Trainer.defaults()
            .method(Method.SPARSE)
            .with(Options.LABEL, params.getOrDefault(params.labelCol()));
    for (ModelOption<?> option : OptionParams.OPTIONS) {
      // A parameter that holds a number cannot say auto, so a switch such as tuneNoise does.
      String tuning = "tune-" + option.name();
      refuse(params, option.name(), tuning);
      if (!OPEN.contains(option)) {
        refuse(params, option.name(), "basis-from");
        refuse(params, tuning, "basis-from");
      }
      Optional<Object> value =
          isOn(params, tuning)
              ? Optional.of("auto")
              : given(params, params.getParam(nameOf(option.name())))
                  .filter(set -> option != Options.WEIGHT || !set.equals(""));
      trainer = value.isPresent() ? with(trainer, option, value.get()) : trainer;
    }
    trainer.plan().kernel(); // refuses a degree without a polynomial
    return trainer;
  }

  private static <T> Trainer with(Trainer trainer, ModelOption<T> option, Object value) {
    if (value instanceof Double number && option.type() == String.class) {
      Settings held = Keys.holding(trainer.settings(), option.name().replace('-', '_'), number);
      return trainer.with(Keys.GIVEN, held.get(Keys.GIVEN));
    }
    return trainer.with(
        option,
        option.type().isEnum() ? choice(option, (String) value) : option.type().cast(value));
  }

  private static void refuse(Params params, String setting, String settler) {
    if (isOn(params, setting) && isOn(params, settler)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{%s} does not apply with {%s}, which settles it.",
          setting,
          settler);
    }
  }

  private static boolean isOn(Params params, String setting) {
    String name = nameOf(setting);
    return params.hasParam(name)
        && given(params, params.getParam(name)).filter(value -> !value.equals(false)).isPresent();
  }

  private static <E> E choice(ModelOption<E> option, String text) {
    E[] choices = option.type().getEnumConstants();
    List<String> names =
        Stream.of(choices).map(c -> c.toString().toLowerCase(Locale.ROOT)).toList();
    int found = names.indexOf(text.toLowerCase(Locale.ROOT));
    if (found < 0) {
      throw new InputException(
          Code.UNKNOWN_NAME,
          "{%s} must be one of %s, not '%s'.",
          option.name(),
          String.join(", ", names),
          text);
    }
    return choices[found];
  }
}
