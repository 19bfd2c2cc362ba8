package io.cavity.option;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.Method;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One option of a fit. Front ends make their flags and parameters from a list of these, and hand
 * what they are given to {@link Settings#with}. It is filled in as it is declared, and never
 * changes again.
 *
 * @param <T> what a front end gives: a String, String[], Boolean, Integer, Long, Double or enum
 */
public final class ModelOption<T> extends Settings.Key<T> {
  private final String name;
  private final Class<T> type;
  private String placeholder = "";
  private String help = "";
  private BiConsumer<String, T> check = (subject, value) -> {};
  private BiFunction<Settings, T, Settings> effect = (settings, value) -> settings;
  private List<Method> methods = List.of(Method.values());
  private String whyNot = "";
  private @Nullable Function<String, T> reader;

  public ModelOption(String name, Class<T> type, @Nullable T usual) {
    super(usual);
    this.name = name;
    this.type = type;
  }

  public ModelOption<T> help(String forValue, String text) {
    placeholder = forValue;
    help = text;
    return this;
  }

  /** The check is one of {@link io.cavity.Require}'s. */
  ModelOption<T> checked(BiConsumer<String, T> requirement) {
    check = requirement;
    return this;
  }

  /** For an option that works through other keys. */
  public ModelOption<T> sets(BiFunction<Settings, T, Settings> change) {
    effect = change;
    return this;
  }

  /** Any other method refuses it, and the message ends with the reason. */
  ModelOption<T> onlyFor(String reason, Method... heeding) {
    methods = List.of(heeding);
    whyNot = reason;
    return this;
  }

  /** A model keeps it, for updates and refits. Its file has the value's text, which this reads. */
  ModelOption<T> lasting(Function<String, T> fromText) {
    reader = fromText;
    return this;
  }

  boolean isLasting() {
    return reader != null;
  }

  Settings restore(Settings settings, String text) {
    return settings.with(this, Objects.requireNonNull(reader).apply(text));
  }

  /** In lower case with hyphens, such as "length-scale". */
  public String name() {
    return name;
  }

  public Class<T> type() {
    return type;
  }

  /** What stands for the value in help, such as "COLUMN"; empty for a switch. */
  public String placeholder() {
    return placeholder;
  }

  public String help() {
    return help;
  }

  public boolean appliesTo(Method method) {
    return methods.contains(method);
  }

  public InputException refusalBy(Method method) {
    String heeding =
        String.join(", ", methods.stream().map(Method::toString).toList())
            .replaceFirst(", (?=\\w+$)", " and ");
    return new InputException(
        Code.UNUSED_SETTING,
        mark() + " applies only to {method} %s, not to %s%s.",
        heeding,
        method,
        whyNot);
  }

  /** Its name in the template of a notice. */
  private String mark() {
    return "{" + name + "}";
  }

  @Override
  Settings applyTo(Settings settings, T value) {
    check.accept(mark(), value);
    return effect.apply(settings, value);
  }
}
