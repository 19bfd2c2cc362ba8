package io.cavity.model.option;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.Require;
import io.cavity.inference.Method;
import io.cavity.inference.Solution;
import io.cavity.io.Json;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Probit;
import io.cavity.model.ClassPriors;
import io.cavity.model.Decision;
import io.cavity.parameter.Parameter;
import io.cavity.table.Schema;
import io.cavity.table.encoding.ScaleRule;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameter;
import io.cavity.tuning.Hyperparameter.Status;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Pin;
import io.cavity.tuning.Tuner;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a trainer has been told: the values of {@link Options}, and of the keys here, which options
 * and Java set. Immutable.
 */
public final class Settings {
  public static final Settings NONE = new Settings(Map.of());

  public static final Key<Schema> SCHEMA = new Key<>(Schema.defaults());
  public static final Key<Likelihood> LIKELIHOOD = new Key<>(Probit.USUAL);
  public static final Key<ClassPriors> CLASS_PRIORS = new Key<>(ClassPriors.observed());
  public static final Key<Decision> DECISION = new Key<>(Decision.likeliest());
  public static final Key<Progress> PROGRESS = new Key<>(Progress.NONE);

  /** Unless it is given, it is TAP only while a dense fit is affordable. */
  public static final Key<Method> METHOD = new Key<>(Method.TAP);

  /** The one that was named, before any degree is applied: read {@link #kernel}. */
  public static final Key<KernelFormula> KERNEL = new Key<>(null);

  /** By a parameter's name, a value to hold, or none to have it tuned. */
  public static final Key<Map<String, OptionalDouble>> GIVEN = new Key<>(Map.of());

  /** Values to hold for single terms and columns. */
  public static final Key<List<Pin>> PINS = new Key<>(List.of());

  /** For each field, where a dense fit to the same rows ended. */
  public static final Key<List<Solution.Start>> WARM = new Key<>(List.of());

  /** Another fit's values, which stand in for tuning. */
  public static final Key<Tuner.Result> HELD = new Key<>(null);

  public static final Key<double[][]> HELD_BASIS = new Key<>(null);

  /** Each value is of its key's type. */
  private final Map<Key<?>, Object> values;

  private Settings(Map<Key<?>, Object> values) {
    this.values = values;
  }

  /** The value, if one was given. */
  @SuppressWarnings("unchecked")
  public <T> Optional<T> given(Key<T> key) {
    return Optional.ofNullable((T) values.get(key));
  }

  /** The value, of a key that has a usual one. */
  public <T> T get(Key<T> key) {
    return given(key).or(key::usual).orElseThrow();
  }

  /** An option refuses a value that is out of range. */
  public <T> Settings with(Key<T> key, T value) {
    Map<Key<?>, Object> more = new HashMap<>(values);
    more.put(key, value);
    return key instanceof ModelOption<T> option
        ? option.applyTo(new Settings(more), value)
        : new Settings(more);
  }

  public Settings without(Key<?> key) {
    Map<Key<?>, Object> fewer = new HashMap<>(values);
    fewer.remove(key);
    return new Settings(fewer);
  }

  /** The lasting options that were given, as a model file keeps them. */
  public Json.Fields lasting() {
    Json.Fields json = Json.object();
    Options.all().stream()
        .filter(ModelOption::isLasting)
        .forEach(
            option -> given(option).ifPresent(value -> json.put(option.name(), value.toString())));
    return json;
  }

  /** With these {@link #lasting} options. */
  public Settings restoring(Json lasting) {
    Settings result = this;
    for (ModelOption<?> option : Options.all()) {
      Optional<Json> saved = lasting.find(option.name());
      result = saved.isPresent() ? option.restore(result, saved.get().text()) : result;
    }
    return result;
  }

  /**
   * Holds every parameter of this name at a value. The range of a plug-in's is checked in the fit.
   */
  public Settings holding(String name, double value) {
    switch (name) {
      case "length_scale" -> Require.positive("{length-scale}", value);
      case "variance" -> Require.positive("{variance}", value);
      case "bias" -> Require.notNegative("{bias}", value);
      case "noise" -> Require.notNegative("{noise}", value);
      case "flip" ->
          Require.that(value >= 0 && value < 0.5, "{flip}", "at least 0 and below 0.5", value);
      default -> Require.that(Double.isFinite(value), "{parameter}", "finite", value);
    }
    return giving(name, OptionalDouble.of(value));
  }

  /**
   * Holds a length scale or a variance for one term or column. One for a column gives every column
   * its own.
   */
  public Settings pinning(Pin pin) {
    Require.positive("{" + pin.name().replace('_', '-') + "}", pin.value());
    return (pin.column().isPresent() ? with(Options.ARD, true) : this)
        .with(PINS, Stream.concat(get(PINS).stream(), Stream.of(pin)).toList());
  }

  public Settings tuning(String name) {
    return giving(name, OptionalDouble.empty());
  }

  private Settings giving(String name, OptionalDouble value) {
    Map<String, OptionalDouble> given = new LinkedHashMap<>(get(GIVEN));
    given.put(name, value);
    return with(GIVEN, given);
  }

  /**
   * Holds the kernel, the likelihood and all their values, as so many fits by this criterion have
   * tuned them.
   */
  public Settings inheriting(Hyperparameters all, Criterion criterion, int fits) {
    return without(GIVEN)
        .without(PINS)
        .with(HELD, Tuner.Result.of(all, fits))
        .with(Options.TUNE, criterion);
  }

  /** Tunes again what was tuned in these. If nothing was, it tunes the kernel as by default. */
  public Settings retuning(Hyperparameters before) {

    Settings result =
        with(KERNEL, before.kernel())
            .with(LIKELIHOOD, before.likelihood())
            .with(Options.ARD, before.isArd());
    Set<String> tuned =
        before.all().stream()
            .filter(h -> h.status() != Status.FIXED)
            .map(Hyperparameter::name)
            .collect(Collectors.toSet());
    for (Hyperparameter h : before.all()) {
      if (h.status() == Status.FIXED
          && !tuned.isEmpty()
          && (h.name().equals(Parameter.LENGTH_SCALE) || h.name().equals(Parameter.VARIANCE))) {
        result = result.pinning(new Pin(h.name(), OptionalInt.of(h.term()), h.column(), h.value()));
      } else if (!tuned.contains(h.name())
          && (!tuned.isEmpty() || h.owner() == Hyperparameter.Owner.LIKELIHOOD)) {
        result = result.holding(h.name(), h.value());
      } else if (h.status() != Status.FIXED && h.owner() != Hyperparameter.Owner.DETAIL) {
        result = result.tuning(h.name());
      }
    }
    return result;
  }

  /** The schema, with the centring that suits the kernel. */
  public Schema schema() {
    return get(SCHEMA).onMedians(kernel().hasForest());
  }

  public KernelFormula kernel() {
    return given(HELD)
        .map(held -> held.hyperparameters().kernel())
        .orElseGet(() -> atDegree(List.of(given(KERNEL).orElseGet(this::usualKernel))).get(0));
  }

  /** It is auto, unless a setting speaks of a single smooth kernel or of the published methods. */
  private KernelFormula usualKernel() {
    Map<String, OptionalDouble> given = get(GIVEN);
    boolean isPlain =
        Stream.of(Options.LENGTH_SCALE, Options.VARIANCE).anyMatch(values::containsKey)
            || Stream.of("length_scale", "variance").anyMatch(given::containsKey)
            || OptionalDouble.of(0).equals(given.get("noise"))
            || !get(PINS).isEmpty()
            || get(Options.ARD)
            || get(SCHEMA).scaleRule() == ScaleRule.NONE
            || get(Options.TUNE) != Criterion.EVIDENCE
            || List.of(Method.NAIVE, Method.ENSEMBLE, Method.LAPLACE, Method.EXACT)
                .contains(get(METHOD));
    return KernelFormula.of(isPlain ? Kernels.rbf() : Kernels.auto());
  }

  /**
   * These formulas with their polynomials at the degree that was given, which at least one of them
   * must heed.
   */
  public List<KernelFormula> atDegree(List<KernelFormula> formulas) {
    Optional<Integer> degree = given(Options.DEGREE);
    if (degree.isEmpty()) {
      return formulas;
    }
    Predicate<Kernel> isPolynomial = kernel -> Kernels.degree(kernel).isPresent();
    if (formulas.stream().flatMap(formula -> formula.kernels().stream()).noneMatch(isPolynomial)) {
      String names = String.join(" or ", formulas.stream().map(KernelFormula::toString).toList());
      throw new InputException(
          Code.UNUSED_SETTING, "{degree} applies only to {kernel polynomial}, not to %s.", names);
    }
    Kernel polynomial = Kernels.polynomial(degree.get());
    return formulas.stream()
        .map(formula -> formula.map(k -> isPolynomial.test(k) ? polynomial : k))
        .toList();
  }

  /** With this method, and without what does not apply to it. */
  public Settings switchedTo(Method method) {
    Settings result = (method == Method.SPARSE ? this : without(HELD_BASIS)).with(METHOD, method);
    for (ModelOption<?> option : Options.all()) {
      result = option.appliesTo(method) ? result : result.without(option);
    }
    return result;
  }

  /** Refuses options that contradict each other, or that the method would pass over. */
  public void requireCoherent() {
    get(GIVEN)
        .forEach(
            (name, value) -> {
              if (value.isEmpty() && get(Options.TUNE) == Criterion.NONE) {
                String asked =
                    List.of("noise", "flip").contains(name)
                        ? "{" + name + " auto}"
                        : "{parameter} %s=auto";
                throw new InputException(
                    Code.CONFLICTING_SETTINGS,
                    asked + " asks for tuning, and {tune none} forbids it. Drop one of them.",
                    name);
              }
            });
    Method method = get(METHOD);
    for (ModelOption<?> option : Options.all()) {
      boolean isGiven =
          values.containsKey(option) || (option == Options.BASIS && values.containsKey(HELD_BASIS));
      boolean mayTurnSparse = given(METHOD).isEmpty() && option.appliesTo(Method.SPARSE);
      if (isGiven && !option.appliesTo(method) && !mayTurnSparse) {
        throw option.refusedBy(method);
      }
    }
  }
}
