package io.cavity.model;

import io.cavity.fit.Model;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.targets.Target;
import java.nio.file.Path;
import java.util.List;

/** The one place that knows which kinds of target there are, for code that need not. */
public final class Models {
  /** The options that change how a model's fields become its answers, and not the fields. */
  public static final List<ModelOption<?>> ANSWERING =
      List.of(ClassOptions.POSITIVE, ClassOptions.COST, ClassOptions.THRESHOLD);

  /** A kind of target to fit in place of classes. */
  public static final Settings.Key<Target> TARGET = new Settings.Key<>(null);

  private Models() {}

  static Target target(Settings settings) {
    ClassPriors priors = settings.get(ClassOptions.PRIORS);
    Decision decision = settings.get(ClassOptions.DECISION);
    return settings.given(TARGET).orElse(new ClassTarget(List.of(), priors, decision));
  }

  /** Opens a model file, on this back end and threads, and with any {@link #ANSWERING} options. */
  public static Model load(Path file, Settings settings) {
    return Classifier.load(file, settings.get(Options.BACKEND), settings.get(Options.THREADS))
        .deciding(settings.get(ClassOptions.DECISION))
        .model();
  }
}
