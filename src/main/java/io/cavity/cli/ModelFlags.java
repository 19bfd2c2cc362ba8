package io.cavity.cli;

import io.cavity.model.Trainer;
import io.cavity.model.option.ModelOption;
import io.cavity.model.option.Options;
import java.util.List;
import java.util.stream.Stream;

/** Flags for some of the {@link Options}. */
class ModelFlags extends Flags<Trainer> {
  static final List<ModelOption<?>> DECISION =
      List.of(Options.POSITIVE, Options.COST, Options.THRESHOLD);

  /**
   * All but the {@link MachineFlags}. Of those for holding out and deciding, which only some
   * commands heed, it has just these.
   */
  ModelFlags(List<ModelOption<?>> heeded) {
    this(20, Options.all().stream().filter(o -> heeded.contains(o) || !isOptional(o)).toList());
  }

  ModelFlags() {
    this(List.of());
  }

  private static boolean isOptional(ModelOption<?> option) {
    return MachineFlags.OPTIONS.contains(option)
        || DECISION.contains(option)
        || option == Options.GROUP
        || option == Options.TIME;
  }

  /** The options of a decision, and some more. */
  static List<ModelOption<?>> decisionAnd(ModelOption<?>... more) {
    return Stream.concat(DECISION.stream(), Stream.of(more)).toList();
  }

  ModelFlags(int order, List<ModelOption<?>> options) {
    super(order);
    options.forEach(this::add);
  }

  private <T> void add(ModelOption<T> option) {
    add(
        option.name(),
        option.type(),
        option.placeholder(),
        option.help().replace("%", "%%").replace("\n", "%n"), // picocli takes it as a format
        (trainer, value) -> trainer.with(option, value));
  }

  Trainer trainer() {
    Trainer trainer = applyTo(Trainer.defaults());
    trainer.settings().kernel(); // refuses an idle degree before any work
    return trainer;
  }
}
