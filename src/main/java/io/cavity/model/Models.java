package io.cavity.model;

import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Opens models of any kind of target, for code that need not know which. */
public final class Models {
  /** The options that change how a model's fields become its answers, and not the fields. */
  public static final List<ModelOption<?>> ANSWERING =
      List.of(ClassOptions.POSITIVE, ClassOptions.COST, ClassOptions.THRESHOLD);

  /** Those of them that say which label a query seeks. */
  public static final List<ModelOption<?>> SEEKING = List.of(ClassOptions.POSITIVE);

  private Models() {}

  /** Reads a model file's bytes, which messages call by this name. The stream stays open. */
  public static Model read(InputStream in, String name, Backend backend, int threads) {
    return Kinds.read(in, name, backend, threads);
  }

  /** Opens a model file, on this back end and threads, and with any {@link #ANSWERING} options. */
  public static Model load(Path file, Settings settings) {
    Algebra algebra = Algebra.of(settings.get(Options.BACKEND), settings.get(Options.THREADS));
    Model model = ModelFile.read(file, algebra, Kinds::reader);
    Optional<Classifier> classifier = Classifier.of(model);
    if (classifier.isEmpty()) {
      Kinds.refuseClassOptions(settings, model.encoding());
    }
    return classifier
        .map(found -> found.deciding(settings.get(ClassOptions.DECISION)).model())
        .orElse(model);
  }
}
