package io.cavity.option;

import io.cavity.Require;
import io.cavity.inference.Method;
import io.cavity.inference.noise.NoiseField;
import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.quantity.Link;
import io.cavity.table.Schema;
import io.cavity.table.encoding.LabelKind;
import io.cavity.tuning.Pin;
import io.cavity.tuning.Tuner;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** The settings that have no name of their own: options set them, and so does Java. */
public final class Keys {
  public static final Settings.Key<Schema> SCHEMA = new Settings.Key<>(Schema.defaults());

  /** Unless it is given, the target has its own. */
  public static final Settings.Key<ObservationModel> LIKELIHOOD = new Settings.Key<>(null);

  /** The likelihood of a number, which a fit builds to suit its other settings. */
  public static final Settings.Key<Link> LINK = new Settings.Key<>(null);

  /** What the label is taken for unless the schema says, in place of a look at its cells. */
  public static final Settings.Key<LabelKind> PRESUMED = new Settings.Key<>(null);

  /** Unless it is given, it is TAP only while a dense fit is affordable. */
  public static final Settings.Key<Method> METHOD = new Settings.Key<>(Method.TAP);

  /** The one that was named, before any degree is applied. */
  public static final Settings.Key<KernelFormula> KERNEL = new Settings.Key<>(null);

  /** By a parameter's name, a value to hold, or none to have it tuned. */
  public static final Settings.Key<Map<String, OptionalDouble>> GIVEN =
      new Settings.Key<>(Map.of());

  /** Values to hold for single terms and columns. */
  public static final Settings.Key<List<Pin>> PINS = new Settings.Key<>(List.of());

  /** Another fit's values, which stand in for tuning. */
  public static final Settings.Key<Tuner.Result> HELD = new Settings.Key<>(null);

  public static final Settings.Key<double[][]> HELD_BASIS = new Settings.Key<>(null);

  /** The noise field that goes with that basis, or that there is none. */
  public static final Settings.Key<Optional<NoiseField>> HELD_NOISE = new Settings.Key<>(null);

  /** Whether the rows have text, for which any kernel gains a term. The encoding decides. */
  public static final Settings.Key<Boolean> HAS_TEXT = new Settings.Key<>(false);

  /** Whether many tuned values get a {@link io.cavity.tuning.Validation}. The papers had none. */
  public static final Settings.Key<Boolean> VALIDATES = new Settings.Key<>(true);

  private Keys() {}

  /**
   * Holds every parameter of this name at a value. The range of a plug-in's is checked in the fit.
   */
  public static Settings holding(Settings settings, String name, double value) {
    switch (name) {
      case "length_scale" -> Require.positive("{length-scale}", value);
      case "variance" -> Require.positive("{variance}", value);
      case "bias" -> Require.notNegative("{bias}", value);
      case "noise" -> Require.notNegative("{noise}", value);
      case "flip" ->
          Require.that(value >= 0 && value < 0.5, "{flip}", "at least 0 and below 0.5", value);
      default -> Require.that(Double.isFinite(value), "{parameter}", "finite", value);
    }
    return giving(settings, name, OptionalDouble.of(value));
  }

  /** Holds a length scale or a variance for one term or column. */
  public static Settings pinning(Settings settings, Pin pin) {
    Require.positive("{" + pin.name().replace('_', '-') + "}", pin.value());
    return settings.changing(PINS, pins -> Stream.concat(pins.stream(), Stream.of(pin)).toList());
  }

  public static Settings tuning(Settings settings, String name) {
    return giving(settings, name, OptionalDouble.empty());
  }

  private static Settings giving(Settings settings, String name, OptionalDouble value) {
    Map<String, OptionalDouble> given = new LinkedHashMap<>(settings.get(GIVEN));
    given.put(name, value);
    return settings.with(GIVEN, given);
  }
}
