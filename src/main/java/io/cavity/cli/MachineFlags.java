package io.cavity.cli;

import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import io.cavity.model.option.ModelOption;
import io.cavity.model.option.Options;
import java.nio.file.Path;
import java.util.List;

/** Options that change how fast an answer comes, and not the answer. */
final class MachineFlags extends ModelFlags {
  static final List<ModelOption<?>> OPTIONS = List.of(Options.THREADS, Options.BACKEND);

  MachineFlags() {
    super(70, OPTIONS);
  }

  Trainer applyTo(Trainer trainer, Console console) {
    return applyTo(trainer).progress(console.progress());
  }

  Classifier load(Path model) {
    return Classifier.load(model, trainer().backend(), trainer().threads());
  }
}
