package io.cavity.fit;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Progress;
import io.cavity.inference.Method;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.KernelFormula;
import io.cavity.kernel.Kernels;
import io.cavity.likelihood.quantity.Quantity;
import io.cavity.option.Keys;
import io.cavity.option.ModelOption;
import io.cavity.option.Options;
import io.cavity.option.Settings;
import io.cavity.parameter.Parameter;
import io.cavity.table.Encoding;
import io.cavity.table.Schema;
import io.cavity.table.encoding.LabelKind;
import io.cavity.table.encoding.ScaleRule;
import io.cavity.targets.Target;
import io.cavity.tuning.Criterion;
import io.cavity.tuning.Hyperparameters;
import io.cavity.tuning.Tuner;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a fit has been asked to do, with what follows from several settings together.
 *
 * @param targets gives the target that suits an encoding's label
 */
public record Plan(Settings settings, Function<Encoding, Target> targets, Progress progress) {
  public Target target(Encoding encoding) {
    return targets.apply(encoding);
  }

  Target.Wishes wishes() {
    boolean holdsNoise =
        get(Keys.GIVEN).getOrDefault(Parameter.NOISE, OptionalDouble.empty()).isPresent();
    return new Target.Wishes(
        settings.given(Keys.LIKELIHOOD),
        settings.given(Keys.LINK),
        get(Keys.SCHEMA).scaleRule() != ScaleRule.NONE,
        !holdsNoise && get(Options.TUNE) != Criterion.NONE);
  }

  <T> T get(Settings.Key<T> key) {
    return settings.get(key);
  }

  public <T> Plan with(Settings.Key<T> key, T value) {
    return changing(given -> given.with(key, value));
  }

  public Plan changing(UnaryOperator<Settings> change) {
    return new Plan(change.apply(settings), targets, progress);
  }

  /** The schema, with the centring that suits the kernel and the target that settings imply. */
  public Schema schema() {
    Schema given = get(Keys.SCHEMA).onMedians(kernel().hasForest());
    Schema schema =
        held()
            .map(values -> given.text(values.texts()))
            .orElse(given.seekingText(kernel().hasForest()));
    return impliedTarget().map(schema::presuming).orElse(schema);
  }

  private Optional<LabelKind> impliedTarget() {
    return settings
        .given(Keys.PRESUMED)
        .or(() -> settings.given(Keys.LINK).map(link -> LabelKind.NUMBER))
        .or(
            () ->
                held()
                    .map(Hyperparameters::observationModel)
                    .or(() -> settings.given(Keys.LIKELIHOOD))
                    .map(given -> given instanceof Quantity ? LabelKind.NUMBER : LabelKind.CLASSES))
        .or(() -> Optional.of(LabelKind.CLASSES).filter(k -> get(Keys.GIVEN).containsKey("flip")));
  }

  public KernelFormula kernel() {
    KernelFormula named = settings.given(Keys.KERNEL).orElseGet(this::usualKernel);
    return held()
        .map(Hyperparameters::kernel)
        .orElseGet(() -> atDegree(List.of(named)).get(0))
        .withText(get(Keys.HAS_TEXT));
  }

  /** It is auto, unless a setting speaks of a single smooth kernel. The method has no say. */
  public KernelFormula usualKernel() {
    Map<String, OptionalDouble> given = get(Keys.GIVEN);
    boolean isPlain =
        Stream.of(Options.LENGTH_SCALE, Options.VARIANCE).anyMatch(settings::has)
            || Stream.of("length_scale", "variance").anyMatch(given::containsKey)
            || OptionalDouble.of(0).equals(given.get("noise"))
            || !get(Keys.PINS).isEmpty()
            || get(Options.ARD)
            || get(Keys.SCHEMA).scaleRule() == ScaleRule.NONE
            || get(Options.TUNE) != Criterion.EVIDENCE;
    return KernelFormula.of(isPlain ? Kernels.rbf() : Kernels.auto());
  }

  /**
   * These formulas with their polynomials at the degree that was given, which at least one of them
   * must heed.
   */
  public List<KernelFormula> atDegree(List<KernelFormula> formulas) {
    if (!settings.has(Options.DEGREE)) {
      return formulas;
    }
    Predicate<Kernel> isPolynomial = kernel -> Kernels.degree(kernel).isPresent();
    if (formulas.stream().flatMap(formula -> formula.kernels().stream()).noneMatch(isPolynomial)) {
      String names = String.join(" or ", formulas.stream().map(KernelFormula::toString).toList());
      throw new InputException(
          Code.UNUSED_SETTING, "{degree} applies only to {kernel polynomial}, not to %s.", names);
    }
    Kernel polynomial = Kernels.polynomial(get(Options.DEGREE));
    return formulas.stream()
        .map(formula -> formula.map(k -> isPolynomial.test(k) ? polynomial : k))
        .toList();
  }

  Optional<Hyperparameters> held() {
    return settings.given(Keys.HELD).map(Tuner.Result::hyperparameters);
  }

  /**
   * Holds the kernel, the likelihood and all their values, as so many fits by this criterion have
   * tuned them.
   */
  public Plan inheriting(Hyperparameters all, Criterion criterion, int fits) {
    return changing(given -> given.without(Keys.GIVEN).without(Keys.PINS))
        .with(Keys.HELD, Tuner.Result.of(all, fits))
        .with(Options.TUNE, criterion);
  }

  /** With this method, and without what does not apply to it. */
  public Plan switchedTo(Method method) {
    Settings rest = settings.with(Keys.METHOD, method);
    for (ModelOption<?> option : Options.all()) {
      rest = option.appliesTo(method) ? rest : rest.without(option);
    }
    return new Plan(rest, targets, progress);
  }

  /** Refuses options that contradict each other, or that the method would pass over. */
  public Plan coherent() {
    requireUsefulTo(settings.given(Keys.METHOD).map(List::of).orElse(Method.AUTOMATIC));
    return this;
  }

  /** The same for options that none of these methods would heed. */
  public void requireUsefulTo(List<Method> methods) {
    for (Map.Entry<String, OptionalDouble> given : get(Keys.GIVEN).entrySet()) {
      String name = given.getKey();
      if (given.getValue().isEmpty() && get(Options.TUNE) == Criterion.NONE) {
        String asked =
            List.of("noise", "flip").contains(name) ? "{" + name + " auto}" : "{parameter} %s=auto";
        throw new InputException(
            Code.CONFLICTING_SETTINGS,
            asked + " asks for tuning, and {tune none} forbids it. Drop one of them.",
            name);
      }
    }
    Options.all().stream()
        .filter(option -> settings.has(option) && methods.stream().noneMatch(option::appliesTo))
        .findFirst()
        .ifPresent(
            option -> {
              throw option.refusalBy(methods.get(0));
            });
  }
}
