package io.cavity.spark;

import static io.cavity.spark.OptionParams.nameOf;
import static scala.jdk.javaapi.OptionConverters.toJava;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.inference.Method;
import io.cavity.linalg.Backend;
import io.cavity.model.ClassOptions;
import io.cavity.model.Trainer;
import io.cavity.option.Keys;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import java.util.List;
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
          Options.COUNTS,
          ClassOptions.POSITIVE,
          ClassOptions.COST,
          ClassOptions.THRESHOLD,
          ClassOptions.CLASS_WEIGHT,
          Options.TOLERANCE,
          Options.MAX_ITERATIONS,
          Options.SEED,
          Options.BACKEND,
          OptionParams.BASIS_FROM,
          OptionParams.SAMPLE_ROWS);

  private static final List<ModelOption<?>> WEIGHTS = List.of(Options.WEIGHT, Options.COUNTS);

  private ParamSettings() {}

  /** The column of weights or of counts; an empty name stands for none. */
  static Optional<String> weights(FitParams<?> params) {
    return Stream.of(params.weightCol(), params.countsCol())
        .map(params::getOrDefault)
        .filter(name -> !name.isEmpty())
        .findFirst();
  }

  /** What {@code getOrDefault} gives. NaN, 0 and empty values stand for what the fit settles. */
  static void setDefaults(Params stage) {
    requireSpark4(org.apache.spark.package$.MODULE$.SPARK_VERSION());
    for (Param<?> param : stage.params()) {
      stage.setDefault(stage.getParam(param.name()), usual(param, stage instanceof NumberParams));
    }
  }

  private static Object usual(Param<?> param, boolean isNumber) {
    return switch (param.name()) {
      case "noise" -> isNumber ? Double.NaN : 1.0;
      case "flip" -> 0.0;
      case "degree" -> 2;
      case "tolerance" -> Settings.NONE.get(Options.TOLERANCE);
      case "maxIterations" -> Settings.NONE.get(Options.MAX_ITERATIONS);
      case "seed" -> Settings.NONE.get(Options.SEED);
      case "sampleRows" -> Settings.NONE.get(OptionParams.SAMPLE_ROWS);
      case "scale" -> "standard";
      case "tune" -> "evidence";
      case "link" -> isNumber ? "interval" : "probit";
      case "backend" -> "auto";
      case "weightCol", "countsCol" -> "";
      default ->
          switch (param.getClass().getSimpleName()) {
            case "BooleanParam" -> false;
            case "IntParam" -> 0;
            case "DoubleParam" -> Double.NaN;
            case "DoubleArrayParam" -> new double[0];
            case "StringArrayParam" -> new String[0];
            default -> param.name().endsWith("Col") ? param.name().replace("Col", "") : "";
          };
    };
  }

  /** Spark 3 would run a whole fit, and then fail to save it. */
  static void requireSpark4(String version) {
    if (version.matches("[0-3]\\..*")) {
      throw new InputException(
          Code.MISSING_LIBRARY, "Cavity needs Spark 4 or later, and this is Spark %s.", version);
    }
  }

  static Backend backend(StageParams<?> params) {
    return Require.oneOf("{backend}", Backend.values(), params.getOrDefault(params.backend()));
  }

  static Trainer trainer(FitParams<?> params) {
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
              : given(params, option.name())
                  .filter(set -> !WEIGHTS.contains(option) || !set.equals(""));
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
    T[] choices = option.type().getEnumConstants();
    String subject = "{" + option.name() + "}";
    return trainer.with(
        option,
        choices == null
            ? option.type().cast(value)
            : Require.oneOf(subject, choices, (String) value));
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
    return given(params, setting).filter(value -> !value.equals(false)).isPresent();
  }

  private static Optional<Object> given(Params params, String setting) {
    String name = nameOf(setting);
    return params.hasParam(name) ? toJava(params.get(params.getParam(name))) : Optional.empty();
  }
}
