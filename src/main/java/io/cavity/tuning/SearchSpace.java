package io.cavity.tuning;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.SharedNoise;
import io.cavity.kernel.ForestTerm;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Signs;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.tuning.Hyperparameter.Owner;
import io.cavity.tuning.Hyperparameter.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;

/** Which hyperparameters are free, and the map between them and a point x of the search. */
final class SearchSpace {
  /** The step of a central difference in a coordinate. */
  private static final double STEP = 1e-5;

  /**
   * A density holds the logarithm of the label's unit, whose rounding a short step would magnify.
   */
  private static final double DENSITY_STEP = 3e-4;

  /**
   * One coordinate, and its hyperparameter's place in the list. A pinned one has an axis of no
   * length, so that its prior still speaks to the others of its name.
   */
  record Free(int slot, Declaration declared, Axis axis) {
    Parameter parameter() {
      return declared.parameter();
    }

    boolean isPinned() {
      return axis.low() == axis.high();
    }
  }

  private final Request request;
  private final List<Hyperparameter> template = new ArrayList<>();
  private final List<Free> free = new ArrayList<>();

  SearchSpace(Request request, Observations data) {
    this.request = request;
    if (request.criterion() == Criterion.LOO_ERRORS && !(request.likelihood() instanceof Signs)) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "{tune loo-errors} counts wrong classes, and the link '%s' is not for classes. Use {tune loo}.",
          request.likelihood().name());
    }
    // Where only the ratio of K to v matters, and v is tuned or zero, the variance sets the scale.
    boolean isScaleFree = request.likelihood().isScaleFree();
    OptionalDouble usual = OptionalDouble.of(request.likelihood().noise());
    OptionalDouble held = request.given().getOrDefault(Parameter.NOISE, usual);
    double noise = held.orElse(0);
    boolean sharesNoise = request.sharesNoise() && held.orElse(1) > 0;
    Optional<Parameter> shared =
        sharesNoise ? Optional.of(SharedNoise.share(data)) : Optional.empty();
    double length = lengthOf(request.typical().orElse(data.rows()));
    double directions = Math.sqrt(data.count()) * data.fields();
    double unit = isScaleFree && noise > 0 ? noise : request.likelihood().unit();
    Scales scales =
        new Scales(request.columns(), request.ard(), length, unit, directions, data.fields());
    for (Declaration declared :
        Declaration.all(request.kernel(), request.likelihood(), scales, shared)) {
      Parameter parameter = declared.parameter();
      OptionalDouble given = request.given().get(parameter.name());
      boolean setsScale = declared.is(Parameter.VARIANCE) && noise == 0 && isScaleFree;
      if (given != null) {
        requirePossible(parameter, given, setsScale, request.criterion());
      }
      boolean isFree =
          (given == null ? parameter.tuned() : given.isEmpty())
              && request.criterion() != Criterion.NONE
              && (request.criterion() == Criterion.EVIDENCE || !parameter.isDetail())
              && !setsScale;
      add(declared, given == null ? parameter.usual() : given.orElse(parameter.usual()), isFree);
    }
    requireEveryGivenName();
    request.pins().forEach(pin -> pin.requireAmong(template, request.kernel()));
    boolean areForests = request.kernel().kernels().stream().allMatch(ForestTerm.class::isInstance);
    if (request.ard() && (areForests || template.stream().allMatch(h -> h.column().isEmpty()))) {
      String why = areForests ? "weighs each column already" : "has no value for each column";
      throw new InputException(
          Code.UNUSED_SETTING,
          "The kernel '%s' " + why + ", so {ard} does not apply.",
          request.kernel());
    }
  }

  private void add(Declaration declared, double value, boolean isFree) {
    Axis axis = declared.parameter().axis();
    List<Free> coordinates = new ArrayList<>();
    for (Hyperparameter h : declared.at(value)) {
      Optional<Double> pinned = request.pinned(h);
      Axis own = pinned.map(x -> axis.warp().between(x, x, x)).orElse(axis);
      coordinates.add(new Free(template.size(), declared, own));
      template.add(h.at(pinned.orElse(value), Status.FIXED));
    }
    if (isFree && !coordinates.stream().allMatch(Free::isPinned)) {
      free.addAll(coordinates);
    }
  }

  private static void requirePossible(
      Parameter parameter, OptionalDouble given, boolean setsScale, Criterion criterion) {
    if (given.isEmpty() && parameter.isDetail() && criterion != Criterion.EVIDENCE) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "Only {tune evidence} can tune {parameter} %s.",
          parameter.name());
    }
    if (given.isPresent()) {
      parameter.axis().warp().require("{parameter} " + parameter.name(), given.getAsDouble());
    } else if (setsScale) {
      throw new InputException(
          Code.CONFLICTING_SETTINGS,
          "Only the ratio of {variance} to {noise} matters, so the variance cannot be tuned while the noise is 0 or tuned.");
    }
  }

  private double lengthOf(double[][] rows) {
    double[] variances = request.columns().variances(rows);
    double spread = Math.sqrt(Vectors.sum(variances.length, c -> variances[c]));
    return spread > 0 && Double.isFinite(spread) ? spread : Math.sqrt(request.columns().width());
  }

  private void requireEveryGivenName() {
    List<String> names = template.stream().map(Hyperparameter::name).distinct().toList();
    for (String name : new TreeSet<>(request.given().keySet())) {
      // Asking for no shared noise is met by a model that has none.
      boolean isMet =
          name.equals(SharedNoise.NAME) && OptionalDouble.of(0).equals(request.given().get(name));
      if (!names.contains(name) && !isMet) {
        throw new InputException(
            Code.UNUSED_SETTING,
            "The kernel '%s' and the link '%s' have no {parameter} '%s'. They have: %s.",
            request.kernel(),
            request.likelihood().name(),
            name,
            String.join(", ", names));
      }
    }
  }

  Columns columns() {
    return request.columns();
  }

  List<Free> free() {
    return free;
  }

  boolean tunesLengthScales() {
    return free.stream().anyMatch(f -> f.declared.is(Parameter.LENGTH_SCALE));
  }

  boolean tunesDetails() {
    return free.stream().anyMatch(f -> f.parameter().isDetail());
  }

  double[] each(ToDoubleFunction<Free> value) {
    return free.stream().mapToDouble(value).toArray();
  }

  /**
   * The declared starts, with the length scales shrunk by a factor. Terms of the same kernel start
   * apart, or they would never part.
   */
  double[] start(double shrink) {
    List<Object> kernels =
        request.kernel().kernels().stream()
            .map(k -> k instanceof ForestTerm ? k.name() : (Object) k)
            .toList();
    return each(
        f -> {
          int term = f.declared.term();
          int twins = Collections.frequency(kernels.subList(0, term), kernels.get(term));
          double start = f.isPinned() ? f.axis.low() : f.parameter().start();
          return f.declared.is(Parameter.LENGTH_SCALE)
              ? Math.max(f.axis().low(), start - Math.log(shrink) - twins)
              : start;
        });
  }

  /** The point that has the values of an isotropic model. */
  double[] pointOf(Hyperparameters isotropic) {
    double[] x = new double[free.size()];
    for (int i = 0; i < x.length; ) {
      for (Hyperparameter h : free.get(i).declared.among(isotropic.all()).orElseThrow()) {
        Free own = free.get(i);
        x[i++] = own.isPinned() ? own.axis.low() : own.axis.warp().coordinate(h.value());
      }
    }
    return x;
  }

  Hyperparameters at(double[] x) {
    List<Hyperparameter> all = new ArrayList<>(template);
    for (int i = 0; i < x.length; i++) {
      Axis axis = free.get(i).axis();
      Status atBound = x[i] <= axis.low() ? Status.AT_LOWER_BOUND : Status.AT_UPPER_BOUND;
      int slot = free.get(i).slot;
      if (!free.get(i).isPinned()) {
        Status status = axis.isInside(x[i]) ? Status.TUNED : atBound;
        all.set(slot, all.get(slot).at(axis.warp().value(x[i]), status));
      }
    }
    return new Hyperparameters(request.kernel(), request.likelihood(), all, Optional.empty());
  }

  GaussianProcess process(double[] x) {
    return at(x).process(request.algebra(), request.columns());
  }

  /** The values at the start, marked as such. */
  Hyperparameters untuned() {
    return at(start(1)).map(h -> h.status() == Status.FIXED ? h : h.at(h.value(), Status.UNTUNED));
  }

  /** Minus the log of the priors at x. Its gradient is written to the array given. */
  double penalty(double[] x, double[] gradient) {
    double penalty = 0;
    for (int first = 0; first < x.length; ) {
      Parameter parameter = free.get(first).declared.parameter();
      double[] slopes = new double[parameter.size()];
      penalty +=
          parameter.prior().penalty(Arrays.copyOfRange(x, first, first + slopes.length), slopes);
      System.arraycopy(slopes, 0, gradient, first, slopes.length);
      first += slopes.length;
    }
    return penalty;
  }

  /** The gradient in x of a log evidence. */
  double[] gradient(double[] x, Inference.Evidence evidence, Observations data) {
    Hyperparameters values = at(x);
    double[] byValue = evidence.slopes().byValue();
    SharedNoise shared = values.shared();
    double byShared = shared.share() > 0 ? byValue[byValue.length - 1] : 0;
    // If scaling K and v together changes nothing, their slopes cancel, whatever the method.
    boolean isScaleFree = request.likelihood().isScaleFree();
    double overall = evidence.slopes().overall();
    double[] slopes = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      Declaration declared = free.get(i).declared;
      int coordinate = i;
      DoubleSupplier atCavities =
          () ->
              likelihoodSlope(
                  values, x[coordinate], free.get(coordinate), evidence.cavities(), data);
      if (declared.owner() == Owner.GROUPS) {
        double rho = shared.share();
        double slope =
            isScaleFree
                ? byShared + rho * overall
                : (1 - rho) * byShared + atCavities.getAsDouble();
        slopes[i] = shared.isSaturated() ? 0 : slope;
      } else if (declared.owner() != Owner.LIKELIHOOD) {
        slopes[i] = byValue[free.get(i).slot];
      } else if (declared.is(Parameter.NOISE)) {
        slopes[i] = isScaleFree ? -overall : byShared + atCavities.getAsDouble();
      } else {
        slopes[i] = atCavities.getAsDouble();
      }
    }
    return slopes;
  }

  /**
   * At fixed cavities this is a smooth sum of n terms, so a difference is exact enough, and a
   * likelihood need give no more derivatives.
   */
  private static double likelihoodSlope(
      Hyperparameters values, double x, Free moving, List<Fields> cavities, Observations data) {
    Axis axis = moving.axis();
    DoubleFunction<ObservationModel> at =
        coordinate -> {
          Hyperparameters moved = values.moved(moving.slot, axis.warp().value(coordinate));
          return moved.shared().among(data.groups()).leftOf(moved.observationModel());
        };
    double step = values.observationModel().isScaleFree() ? STEP : DENSITY_STEP;
    double behind = Math.max(axis.low(), x - step);
    double ahead = Math.min(axis.high(), x + step);
    return rise(at.apply(behind), at.apply(ahead), cavities, data) / (ahead - behind);
  }

  /**
   * Of Σ ln Z. A density's is large, and depends on the label's unit, so it is taken row by row: a
   * {@link Climb} would magnify the rounding of the two sums.
   */
  private static double rise(
      ObservationModel from, ObservationModel to, List<Fields> cavities, Observations data) {
    if (from.isScaleFree()) {
      ToDoubleFunction<ObservationModel> total =
          model ->
              Vectors.sum(
                  data.fields(), k -> cavities.get(k).totalLogZ(model.terms(data.outcomes(k))));
      return total.applyAsDouble(to) - total.applyAsDouble(from);
    }
    return Vectors.sum(
        data.fields(),
        k -> {
          IntFunction<RowTerm> before = from.terms(data.outcomes(k));
          IntFunction<RowTerm> after = to.terms(data.outcomes(k));
          Fields fields = cavities.get(k);
          return Vectors.sum(
              fields.count(),
              i -> fields.logZ(i, after.apply(i)) - fields.logZ(i, before.apply(i)));
        });
  }
}
