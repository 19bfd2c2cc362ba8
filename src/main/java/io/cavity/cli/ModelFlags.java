package io.cavity.cli;

import io.cavity.model.Trainer;
import io.cavity.model.option.ModelOption;
import io.cavity.model.option.Options;
import java.util.List;

/** Flags for some of the {@link Options}; by default, for all but the {@link MachineFlags}. */
class ModelFlags extends Flags<Trainer> {
  ModelFlags() {
    this(20, Options.all().stream().filter(o -> !MachineFlags.OPTIONS.contains(o)).toList());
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
