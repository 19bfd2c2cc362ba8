package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.model.ClassOptions;
import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.option.Keys;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.tuning.Criterion;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Flags for some of the {@link Options}. */
class ModelFlags extends Flags<Trainer> {
  static final List<ModelOption<?>> MACHINE = List.of(Options.THREADS, Options.BACKEND);
  static final List<ModelOption<?>> DECISION =
      List.of(ClassOptions.POSITIVE, ClassOptions.COST, ClassOptions.THRESHOLD);

  private static final List<ModelOption<?>> SETTLED_BY_HOLD =
      List.of(
          Options.KERNEL_NAME,
          Options.DEGREE,
          Options.LENGTH_SCALE,
          Options.VARIANCE,
          Options.BIAS,
          Options.NOISE,
          Options.FLIP,
          Options.ARD,
          Options.TUNE,
          Options.LINK,
          Options.PARAMETER);

  /**
   * All but the {@link MachineFlags}. Of those for holding out and deciding, which only some
   * commands heed, it has just these.
   */
  ModelFlags(List<ModelOption<?>> heeded) {
    this(20, usualAnd(heeded));
    add(
        "hold",
        Path.class,
        "MODEL",
        "Hold the kernel and all its numbers at this model's.",
        (trainer, file) -> trainer.hold(Classifier.load(file).hyperparameters()));
  }

  ModelFlags() {
    this(List.of());
  }

  static List<ModelOption<?>> usualAnd(List<ModelOption<?>> heeded) {
    return Trainer.options().stream().filter(o -> heeded.contains(o) || !isOptional(o)).toList();
  }

  private static boolean isOptional(ModelOption<?> option) {
    return MACHINE.contains(option)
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
    Trainer trainer = checked();
    trainer.plan().kernel(); // refuses an idle degree before any work
    return trainer;
  }

  /** For a command that may name its own kernels. */
  Trainer checked() {
    Trainer trainer = applyTo(Trainer.defaults());
    Settings settings = trainer.settings();
    for (ModelOption<?> option :
        settings.given(Keys.HELD).isPresent() ? SETTLED_BY_HOLD : List.<ModelOption<?>>of()) {
      if (settings.given(option).isPresent()
          && !settings.given(option).equals(Optional.of(Criterion.NONE))) {
        throw new InputException(
            Code.CONFLICTING_SETTINGS,
            "{hold} settles the kernel and its numbers, so {%s} would be passed over. Give one of them.",
            option.name());
      }
    }
    return trainer;
  }
}
