package io.cavity.model;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Place;
import io.cavity.file.ModelFile;
import io.cavity.fit.Model;
import io.cavity.io.Audience;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.quantity.GradeCuts;
import io.cavity.likelihood.quantity.Link;
import io.cavity.likelihood.quantity.Poisson;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Backend;
import io.cavity.model.number.NumberTarget;
import io.cavity.model.time.TimeTarget;
import io.cavity.option.Keys;
import io.cavity.option.Settings;
import io.cavity.table.Encoding;
import io.cavity.table.encoding.LabelKind;
import io.cavity.targets.Target;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;

/** The one place where each kind of label gets its target. */
final class Kinds {
  private Kinds() {}

  static Target target(Settings settings, Encoding encoding) {
    settings
        .given(Keys.HELD)
        .ifPresent(held -> requireSuited(held.hyperparameters().observationModel(), encoding));
    return switch (encoding.label().kind()) {
      case CLASSES, GRADES ->
          new ClassTarget(
                  List.of(), settings.get(ClassOptions.PRIORS), settings.get(ClassOptions.DECISION))
              .under(encoding);
      case NUMBER -> {
        refuseClassOptions(settings, encoding);
        yield new NumberTarget(isPoisson(settings));
      }
      case TIME -> {
        refuseClassOptions(settings, encoding);
        yield new TimeTarget();
      }
    };
  }

  private static void requireSuited(ObservationModel held, Encoding encoding) {
    LabelKind kind = encoding.label().kind();
    if (held instanceof Quantity == kind.hasClasses()
        || held instanceof GradeCuts != (kind == LabelKind.GRADES)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "The values of {hold} are for another kind of label: column %s is read as {target %s}. Give the held model's {target}, or hold one of this kind.",
          Place.quote(encoding.labelColumn()),
          kind);
    }
  }

  private static boolean isPoisson(Settings settings) {
    return settings
        .given(Keys.HELD)
        .map(held -> held.hyperparameters().observationModel())
        .or(() -> settings.given(Keys.LIKELIHOOD))
        .map(Poisson.class::isInstance)
        .orElseGet(() -> settings.given(Keys.LINK).equals(Optional.of(Link.POISSON)));
  }

  static Target.Reader reader(Encoding encoding) {
    return switch (encoding.label().kind()) {
      case CLASSES, GRADES -> new ClassTarget.Reading();
      case NUMBER -> new NumberTarget.Reading();
      case TIME -> new TimeTarget.Reading();
    };
  }

  /** Options that speak of classes say that the label is classes, unless a link says otherwise. */
  static Settings presumed(Settings settings) {
    return hasClassOptions(settings) && !settings.has(Keys.PRESUMED) && !settings.has(Keys.LINK)
        ? settings.with(Keys.PRESUMED, LabelKind.CLASSES)
        : settings;
  }

  private static boolean hasClassOptions(Settings settings) {
    return settings.has(ClassOptions.PRIORS) || !settings.get(ClassOptions.DECISION).isUsual();
  }

  static void requireClassifiable(LabelKind kind) {
    if (!kind.hasClasses()) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "A classifier cannot have {target %s}. Use a regressor, or Trainer.model.",
          kind);
    }
  }

  /** For a label that is not classes. */
  static void refuseClassOptions(Settings settings, Encoding encoding) {
    if (hasClassOptions(settings)) {
      throw new InputException(
          Code.UNUSED_SETTING,
          "{class-weight}, {positive}, {cost} and {threshold} are for classes, and the label, column %s, is a %s.",
          Place.quote(encoding.labelColumn()),
          encoding.label().kind());
    }
  }

  /** For a model file that was opened as such a thing as a "Classifier". */
  static InputException otherKind(String file, Model model, String wanted) {
    return new InputException(
        Code.NOT_A_MODEL,
        "%s is not a %s: its target is %s.",
        Place.in(file),
        wanted,
        Place.quote(model.encoding().label().kind().toString()));
  }

  static Model read(InputStream in, String name, Backend backend, int threads) {
    return ModelFile.read(in, name, Algebra.of(backend, threads), Kinds::reader, Audience.EVERYONE);
  }
}
