package io.cavity.cli;

import io.cavity.model.Classifier;
import io.cavity.model.Trainer;
import java.nio.file.Path;

/** Options that change how fast an answer comes, and not the answer. */
final class MachineFlags extends ModelFlags {

  MachineFlags() {
    super(70, MACHINE);
  }

  Trainer applyTo(Trainer trainer, Console console) {
    return applyTo(trainer).progress(console.progress());
  }

  Classifier load(Path model) {
    return Classifier.load(model, trainer().backend(), trainer().threads());
  }
}
