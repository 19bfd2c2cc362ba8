package io.cavity.cli;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.fit.Model;
import io.cavity.model.Models;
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

/** Flags for some of the {@link Options}, and always for those of the machine. */
final class ModelFlags extends Flags<Trainer> {
  /** They change how fast an answer comes, and not the answer. */
  private static final List<ModelOption<?>> MACHINE = List.of(Options.THREADS, Options.BACKEND);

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

  /** With just these options besides the machine's. */
  ModelFlags(List<ModelOption<?>> options) {
    super(70);
    MACHINE.forEach(this::add);
    order(20);
    options.forEach(this::add);
  }

  /** Those of a fit. Of the options for holding out and answering, it has just the heeded ones. */
  static ModelFlags fitting(List<ModelOption<?>> heeded) {
    ModelFlags flags = new ModelFlags(usualAnd(heeded));
    flags.add(
        "hold",
        Path.class,
        "MODEL",
        "Hold the kernel and all its numbers at this model's.",
        (trainer, file) -> {
          Model model = Models.load(file, Settings.NONE);
          return trainer.hold(model.hyperparameters()).presuming(model.encoding().label().kind());
        });
    return flags;
  }

  static List<ModelOption<?>> usualAnd(List<ModelOption<?>> heeded) {
    List<ModelOption<?>> optional =
        answeringAnd(Options.GROUP, Options.TIME, Options.THREADS, Options.BACKEND);
    return Trainer.options().stream()
        .filter(o -> heeded.contains(o) || !optional.contains(o))
        .toList();
  }

  static List<ModelOption<?>> answeringAnd(ModelOption<?>... more) {
    return Stream.concat(Models.ANSWERING.stream(), Stream.of(more)).toList();
  }

  private <T> void add(ModelOption<T> option) {
    add(
        option.name(),
        option.type(),
        option.placeholder(),
        option.help().replace("%", "%%").replace("\n", "%n"), // picocli takes it as a format
        (trainer, value) -> trainer.with(option, value));
  }

  /** What it sets of the model's answers lasts for this run alone. */
  Model load(Path file) {
    return Models.load(file, checked().settings());
  }

  Trainer trainer(Progress progress) {
    Trainer trainer = checked().progress(progress);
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
