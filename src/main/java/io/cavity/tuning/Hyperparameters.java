package io.cavity.tuning;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Observations;
import io.cavity.inference.SharedNoise;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.KernelFormula;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Algebra;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import io.cavity.tuning.Hyperparameter.Owner;
import io.cavity.tuning.Hyperparameter.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A kernel, a likelihood and all the numbers of a model.
 *
 * @param observationModel at the values in the list
 * @param all for each term its length scales or other parameters, and its variance; then the bias;
 *     with groups the shared noise; then noise and flip, or what another likelihood has
 * @param validation present if so many values were tuned that they could flatter the rows
 */
public record Hyperparameters(
    KernelFormula kernel,
    ObservationModel observationModel,
    List<Hyperparameter> all,
    Optional<Validation> validation) {
  public Hyperparameters {
    all = List.copyOf(all);
    Values values = values(all, h -> h.owner() == Owner.LIKELIHOOD, Columns.NONE);
    observationModel = values.count() == 0 ? observationModel : observationModel.at(values);
  }

  /** The link of a model of classes. */
  public Likelihood likelihood() {
    return Signs.linkOf(observationModel);
  }

  /** The length scale of a model that has just one. */
  public double lengthScale() {
    return value("length_scale");
  }

  /** The variance of a kernel with one term. */
  public double variance() {
    return value("variance");
  }

  public double bias() {
    return value("bias");
  }

  public double noise() {
    return value("noise");
  }

  public double flip() {
    return value("flip");
  }

  /** The one value of this name, such as a plug-in's own parameter. */
  public double value(String name) {
    List<Hyperparameter> found = all.stream().filter(h -> h.name().equals(name)).toList();
    if (found.size() != 1) {
      throw new IllegalStateException(
          "This model has %s values of %s; use of(name, term)".formatted(found.size(), name));
    }
    return found.get(0).value();
  }

  /** Whether details were tuned, as they are under auto. Only TAP does that, for any method. */
  public boolean hasTunedDetails() {
    return all.stream().anyMatch(h -> h.owner() == Owner.DETAIL && h.status() != Status.FIXED);
  }

  /** The columns that it reads as text. */
  public List<String> texts() {
    return all.stream()
        .filter(
            h -> kernel.hasText() && h.owner().isTerm() && h.term() == kernel.kernels().size() - 1)
        .flatMap(h -> h.column().stream())
        .distinct()
        .toList();
  }

  /** Whether each column has a length scale of its own. */
  public boolean isArd() {
    return isArd(all);
  }

  private static boolean isArd(List<Hyperparameter> all) {
    return all.stream()
        .anyMatch(h -> h.name().equals(Parameter.LENGTH_SCALE) && h.column().isPresent());
  }

  /** Those of one name in one term, such as the length scales of all columns. */
  public List<Hyperparameter> of(String name, int term) {
    return all.stream().filter(h -> h.name().equals(name) && h.term() == term).toList();
  }

  /** Words for one of them, such as "length scale of age (term 2, rbf)". */
  public String nameOf(Hyperparameter h) {
    String name = h.name().replace('_', ' ') + h.column().map(c -> " of " + c).orElse("");
    return kernel.withText(false).kernels().size() > 1 && h.owner().isTerm()
        ? "%s (term %s, %s)".formatted(name, h.term() + 1, kernel.kernels().get(h.term()).name())
        : name;
  }

  /** The same, with every length scale multiplied by a factor. */
  public Hyperparameters stretched(double factor) {
    return map(
        h ->
            h.name().endsWith(Parameter.LENGTH_SCALE) ? h.at(factor * h.value(), Status.FIXED) : h);
  }

  /**
   * The kernels that a noise field may have, each with variances of 1 and no bias. The first is
   * otherwise this one. The second is not tuned, since the noise may hang on a column that the mean
   * ignores.
   */
  public List<Covariance> noiseKernels(Columns columns) {
    Hyperparameters even =
        map(
            h ->
                h.name().endsWith(Parameter.VARIANCE)
                    ? h.at(1, h.status())
                    : h.owner() == Owner.BIAS ? h.at(0, h.status()) : h);
    List<Hyperparameter> usual =
        Declaration.all(kernel, observationModel, Scales.of(columns, false), Optional.empty())
            .stream()
            .filter(declared -> declared.owner() != Owner.LIKELIHOOD)
            .flatMap(declared -> declared.at(declared.parameter().usual()).stream())
            .toList();
    Hyperparameters untuned =
        new Hyperparameters(kernel, observationModel, usual, Optional.empty());
    return List.of(even.covariance(columns), untuned.covariance(columns));
  }

  /** The same values for a kernel that differs only in what it remembers. */
  Hyperparameters under(KernelFormula alike) {
    return new Hyperparameters(alike, observationModel, all, validation);
  }

  Hyperparameters moved(int slot, double value) {
    List<Hyperparameter> changed = new ArrayList<>(all);
    changed.set(slot, all.get(slot).at(value, Status.FIXED));
    return new Hyperparameters(kernel, observationModel, changed, validation);
  }

  /** The same values, all marked as given. */
  public Hyperparameters fixed() {
    return map(h -> h.at(h.value(), Status.FIXED));
  }

  Hyperparameters map(UnaryOperator<Hyperparameter> change) {
    return new Hyperparameters(
        kernel,
        observationModel,
        all.stream().map(change).toList(),
        validation.map(v -> v.map(change)));
  }

  /** For a fit whose rows are not known again, and so have only these values. */
  public Hyperparameters withoutParts() {
    return with(validation.map(found -> Validation.WHOLE));
  }

  public Hyperparameters with(Optional<Validation> other) {
    return new Hyperparameters(kernel, observationModel, all, other);
  }

  /**
   * Those that were tuned without the rows of one part. A later column has the values it has here.
   */
  public Hyperparameters without(Validation.Part part, Columns columns) {
    return declared(
            kernel,
            observationModel,
            Stream.concat(all.stream(), part.values().stream()).toList(),
            columns)
        .orElseThrow();
  }

  /** Of these values, those that the parts declare for these columns; empty if any is missing. */
  public static Optional<Hyperparameters> declared(
      KernelFormula kernel,
      ObservationModel likelihood,
      List<Hyperparameter> values,
      Columns columns) {
    List<Hyperparameter> all = new ArrayList<>();
    for (Declaration declared :
        Declaration.all(
            kernel,
            likelihood,
            Scales.of(columns, isArd(values)),
            Optional.of(SharedNoise.share(Observations.none()))
                .filter(share -> sharedNoise(values).isPresent()))) {
      Optional<List<Hyperparameter>> found = declared.among(values);
      if (found.isEmpty()) {
        return Optional.empty();
      }
      all.addAll(found.get());
    }
    return Optional.of(new Hyperparameters(kernel, likelihood, all, Optional.empty()));
  }

  /**
   * The same for columns that have gained numbers, or that have come after the others. A new one
   * takes the middle one of the others' length scales.
   */
  public Hyperparameters covering(Columns columns) {
    List<Hyperparameter> values = new ArrayList<>(all);
    for (int term = 0; term < kernel.kernels().size(); term++) {
      List<Hyperparameter> scales = new ArrayList<>(of(Parameter.LENGTH_SCALE, term));
      scales.removeIf(h -> h.column().isEmpty());
      scales.sort(Comparator.comparingDouble(Hyperparameter::value));
      List<String> names = columns.names();
      for (int c = scales.size(); c < names.size() && !scales.isEmpty(); c++) {
        values.add(scales.get(scales.size() / 2).forColumn(names.get(c)));
      }
    }
    String text = "The kernel '%s' has no values for a new column. Fit again on all rows.";
    return declared(kernel, observationModel, values, columns)
        .map(found -> found.with(validation))
        .orElseThrow(() -> new InputException(Code.OTHER_ENCODING, text, kernel));
  }

  /** The kernel at these values. */
  public Covariance covariance(Columns columns) {
    IntFunction<Values> ofTerm =
        t -> values(all, h -> h.owner().isTerm() && h.term() == t, columns);
    return Covariance.of(
        kernel, IntStream.range(0, kernel.kernels().size()).mapToObj(ofTerm).toList(), bias());
  }

  public GaussianProcess process(Algebra algebra, Columns columns) {
    return new GaussianProcess(algebra, covariance(columns), observationModel, shared());
  }

  public SharedNoise shared() {
    return new SharedNoise(sharedNoise(all).orElse(0), observationModel.noise(), new int[0]);
  }

  private static OptionalDouble sharedNoise(List<Hyperparameter> all) {
    return all.stream()
        .filter(h -> h.owner() == Owner.GROUPS)
        .mapToDouble(Hyperparameter::value)
        .findFirst();
  }

  private static Values values(
      List<Hyperparameter> all, Predicate<Hyperparameter> ofPart, Columns columns) {
    Map<String, DoubleStream.Builder> alike = new HashMap<>();
    for (Hyperparameter h : all) {
      if (ofPart.test(h)) {
        alike.computeIfAbsent(h.name(), name -> DoubleStream.builder()).add(h.value());
      }
    }
    Map<String, double[]> byName = new HashMap<>();
    alike.forEach((name, values) -> byName.put(name, values.build().toArray()));
    return new Values(byName, columns);
  }
}
