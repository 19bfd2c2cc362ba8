package io.cavity.spark;

import io.cavity.inference.Method;
import io.cavity.model.ClassOptions;
import io.cavity.model.Trainer;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.ml.param.BooleanParam;
import org.apache.spark.ml.param.DoubleParam;
import org.apache.spark.ml.param.IntParam;
import org.apache.spark.ml.param.LongParam;
import org.apache.spark.ml.param.Param;
import org.apache.spark.ml.param.Params;
import org.apache.spark.ml.param.StringArrayParam;

/** The {@link Options} of a fit as Spark's parameters: {@code --length-scale} is lengthScale. */
final class OptionParams {
  /**
   * Other parameters name the columns, the estimator says what the label is, the method is sparse,
   * a task has one thread, Spark drops repeats and deals folds itself, and times are not fitted.
   */
  private static final List<ModelOption<?>> SETTLED =
      List.of(
          Options.LABEL,
          Options.TARGET,
          Options.IGNORE,
          Options.ID,
          Options.METHOD_NAME,
          Options.THREADS,
          Options.DROP_REPEATS,
          Options.GROUP,
          Options.TIME,
          Options.EVENT);

  static final ModelOption<String> BASIS_FROM =
      new ModelOption<>("basis-from", String.class, null)
          .help(
              "MODEL",
              "A sparse model's file, whose encoding, basis and hyperparameters are held.");

  static final ModelOption<Integer> SAMPLE_ROWS =
      new ModelOption<>("sample-rows", Integer.class, 50_000)
          .help("N", "About the most rows that go to the driver. Default: 50000.");

  /** The options that have a parameter. */
  static final List<ModelOption<?>> OPTIONS =
      Stream.concat(Trainer.options().stream(), Stream.of(BASIS_FROM, SAMPLE_ROWS))
          .filter(option -> option.appliesTo(Method.SPARSE) && !SETTLED.contains(option))
          .toList();

  private static final Pattern HYPHEN = Pattern.compile("-(.)");

  private OptionParams() {}

  /** Those with an accessor, and one for each option that has none, by name as Spark sorts them. */
  static Param<?>[] all(Params owner, Param<?>[] withAccessors) {
    Map<String, Param<?>> byName = new TreeMap<>();
    OPTIONS.stream()
        .filter(option -> owner instanceof ColumnParams || !isForClasses(option))
        .forEach(option -> byName.put(nameOf(option.name()), create(owner, option)));
    List.of(withAccessors).forEach(param -> byName.put(param.name(), param));
    return byName.values().toArray(Param<?>[]::new);
  }

  private static boolean isForClasses(ModelOption<?> option) {
    return ClassOptions.ALL.contains(option)
        || List.of(Options.FLIP, Options.EXACT_LABELS, Options.GRADES).contains(option);
  }

  private static Param<?> create(Params owner, ModelOption<?> option) {
    String name = nameOf(option.name());
    String doc = option.help().replace("\n", " ");
    return switch (option.type().getSimpleName()) {
      case "Boolean" -> new BooleanParam(owner, name, doc);
      case "Integer" -> new IntParam(owner, name, doc);
      case "Long" -> new LongParam(owner, name, doc);
      case "Double" -> new DoubleParam(owner, name, doc);
      case "String[]" -> new StringArrayParam(owner, name, doc);
      default -> new Param<String>(owner, name, doc);
    };
  }

  static String nameOf(String setting) {
    if (setting.equals(Options.WEIGHT.name()) || setting.equals(Options.COUNTS.name())) {
      return setting + "Col";
    }
    return setting.equals(Options.CATEGORICAL.name()) || setting.equals(Options.TEXT.name())
        ? setting + "Cols"
        : HYPHEN.matcher(setting).replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT));
  }
}
