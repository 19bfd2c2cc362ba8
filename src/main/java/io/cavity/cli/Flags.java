package io.cavity.cli;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A mixin whose options are listed by its constructor, each as a change to some settings. */
@Command
public abstract class Flags<S> {
  private int order;
  private final List<OptionSpec> options = new ArrayList<>();
  private final Map<String, UnaryOperator<S>> changes = new HashMap<>();
  private @Nullable CommandSpec mixin;

  /** The order places them all in the help. */
  protected Flags(int order) {
    this.order = order;
  }

  /** Places those that are added from now on. */
  final void order(int later) {
    order = later;
  }

  /** An array takes its items with commas, or by repeating the option. */
  protected final <T> void add(
      String name, Class<T> type, String placeholder, String help, BiFunction<S, T, S> change) {
    OptionSpec option =
        OptionSpec.builder("--" + name)
            .type(type)
            .splitRegex(type.isArray() ? "," : "")
            .paramLabel(placeholder)
            .description(help)
            .order(order)
            .build();
    options.add(option);
    changes.put(option.longestName(), s -> change.apply(s, type.cast(option.getValue())));
  }

  @Spec
  final void mixInto(CommandSpec spec) {
    mixin = spec;
    options.forEach(spec::addOption);
  }

  /** With the changes that the user asked for, in the order typed. */
  public final S applyTo(S settings) {
    S changed = settings;
    for (OptionSpec typed : requireNonNull(mixin).commandLine().getParseResult().matchedOptions()) {
      changed = changes.getOrDefault(typed.longestName(), s -> s).apply(changed);
    }
    return changed;
  }
}
