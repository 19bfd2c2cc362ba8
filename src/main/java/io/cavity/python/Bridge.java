package io.cavity.python;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Require;
import io.cavity.kernel.KernelFormula;
import io.cavity.model.Predictions;
import io.cavity.model.Trainer;
import io.cavity.model.option.ModelOption;
import io.cavity.model.option.Options;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Internal: options by name, and whole columns as flat arrays, which cross to Python in one copy.
 */
public final class Bridge {
  private Bridge() {}

  /** Sets an option from its text on the command line. */
  public static Trainer set(Trainer trainer, String name, String text) {
    return set(
        trainer,
        Options.all().stream()
            .filter(option -> option.name().equals(name))
            .findFirst()
            .orElseThrow(),
        text);
  }

  private static <T> Trainer set(Trainer trainer, ModelOption<T> option, String text) {
    Class<T> type = option.type();
    String subject = "{" + option.name() + "}";
    Object value;
    if (type.isEnum()) {
      value = choice(subject, type.getEnumConstants(), text);
    } else if (type == Boolean.class) {
      value = choice(subject, new Boolean[] {true, false}, text);
    } else if (type == Integer.class || type == Long.class) {
      Require.that(
          text.matches(type == Long.class ? "-?\\d{1,18}" : "-?\\d{1,9}"),
          subject,
          "a whole number",
          Options.number(subject, text));
      value = type == Long.class ? (Object) Long.valueOf(text) : (Object) Integer.valueOf(text);
    } else if (type == Double.class) {
      value = Options.number(subject, text);
    } else {
      value = type.isArray() ? text.split(",", -1) : text;
    }
    return trainer.with(option, type.cast(value));
  }

  /** The one that is spelt so. The subject is a piece of a notice's template. */
  public static <T> T choice(String subject, T[] choices, String text) {
    return Stream.of(choices)
        .filter(each -> each.toString().equalsIgnoreCase(text.replace('_', '-')))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    Code.UNKNOWN_NAME,
                    subject + " must be one of %s, not '%s'.",
                    Arrays.toString(choices),
                    text));
  }

  /** At the trainer's degree. */
  public static List<KernelFormula> formulas(Trainer trainer, List<String> texts) {
    return trainer.settings().atDegree(texts.stream().map(KernelFormula::parse).toList());
  }

  /** The value at each code, and a blank for −1. */
  public static List<String> decoded(int[] codes, String[] values) {
    return Arrays.stream(codes).mapToObj(code -> code < 0 ? "" : values[code]).toList();
  }

  /** Row by row. */
  public static double[] logProbabilities(Predictions predictions) {
    int classes = predictions.classes().size();
    return Vectors.of(
        predictions.size() * classes, i -> predictions.logProbability(i / classes, i % classes));
  }

  public static int[] choices(Predictions predictions) {
    return IntStream.range(0, predictions.size()).map(predictions::choice).toArray();
  }

  /** Each row's low and high. */
  public static double[] intervals(Predictions predictions, String className, double level) {
    return IntStream.range(0, predictions.size())
        .mapToObj(row -> predictions.interval(row, className, level))
        .flatMapToDouble(interval -> DoubleStream.of(interval.low(), interval.high()))
        .toArray();
  }
}
