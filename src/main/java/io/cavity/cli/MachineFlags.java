package io.cavity.cli;

import io.cavity.linalg.Backend;
import io.cavity.model.Trainer;
import picocli.CommandLine.Option;

/** Options that change how fast an answer comes, and not the answer. */
final class MachineFlags {
  @Option(names = "--threads", order = 70, paramLabel = "N", description = "Default: all cores.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--backend",
      order = 71,
      paramLabel = "NAME",
      description = "auto (default), openblas or ejml.")
  Backend backend = Backend.AUTO;

  Trainer applyTo(Trainer trainer, Console console) {
    return trainer.backend(backend).threads(threads).progress(console.progress());
  }
}
