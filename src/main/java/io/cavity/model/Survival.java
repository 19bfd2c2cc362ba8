package io.cavity.model;

import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.model.time.Lifetimes;
import io.cavity.model.time.TimeScores;
import io.cavity.model.time.TimeTarget;
import io.cavity.option.Settings;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;

/** A fitted model of the time until an event. It is immutable and safe across threads. */
public final class Survival extends Fitted<Survival, Lifetimes, TimeScores> {
  Survival(Model model) {
    super(model, Lifetimes.class, TimeScores.class);
  }

  /** Empty unless it is a model of the time until an event. */
  public static Optional<Survival> of(Model model) {
    return Optional.of(model).filter(m -> m.target() instanceof TimeTarget).map(Survival::new);
  }

  /** Opens a model file, to run on all cores. */
  public static Survival load(Path file) {
    return opened(file.toString(), Models.load(file, Settings.NONE));
  }

  /** The back end and the threads change how fast the model answers, and not its answers. */
  public static Survival load(Path file, Backend backend, int threads) {
    return opened(
        file.toString(), ModelFile.read(file, Algebra.of(backend, threads), Kinds::reader));
  }

  /** Reads a model file's bytes. Messages call it by this name. */
  public static Survival read(InputStream in, String name, Backend backend, int threads) {
    return opened(name, Kinds.read(in, name, backend, threads));
  }

  private static Survival opened(String file, Model model) {
    return of(model).orElseThrow(() -> Kinds.otherKind(file, model, "Survival"));
  }

  @Override
  Survival around(Model other) {
    return new Survival(other);
  }
}
