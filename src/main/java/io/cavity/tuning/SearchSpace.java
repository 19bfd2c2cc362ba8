package io.cavity.tuning;

import io.cavity.inference.Tunable;
import io.cavity.kernel.Kernel;
import io.cavity.numerics.Vectors;
import io.cavity.tuning.Hyperparameter.Kind;
import io.cavity.tuning.Hyperparameter.Status;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Which hyperparameters are free, and the map between them and a point x of the search. */
final class SearchSpace {
  /** One coordinate: the hyperparameter's place in the list, and its column's under ARD. */
  record Free(int slot, int term, int column, Axis axis) {}

  private final Request request;
  private final Columns columns;
  private final double length;
  private final List<Hyperparameter> template = new ArrayList<>();
  private final List<Free> free = new ArrayList<>();

  SearchSpace(Request request, Columns columns, double[][] rows) {
    this.request = request;
    this.columns = columns;
    double[] variances = columns.variances(request.typical().length > 0 ? request.typical() : rows);
    double spread = Math.sqrt(Vectors.sum(variances.length, c -> variances[c]));
    length = spread > 0 && Double.isFinite(spread) ? spread : Math.sqrt(columns.width());
    for (int term = 0; term < request.kernel().kernels().size(); term++) {
      for (int c = 0; c < (request.ard() ? columns.names().size() : 1); c++) {
        add(Kind.LENGTH_SCALE, term, request.ard() ? c : -1);
      }
      add(Kind.VARIANCE, term, -1);
    }
    add(Kind.BIAS, 0, -1);
    add(Kind.NOISE, 0, -1);
    add(Kind.FLIP, 0, -1);
  }

  private void add(Kind kind, int term, int column) {
    // Only the ratio of K to v matters. When v is tuned, or zero, the variance sets the scale.
    double noise = request.given().getOrDefault(Kind.NOISE, 0.0);
    boolean held =
        request.given().containsKey(kind)
            || request.criterion() == Criterion.NONE
            || (kind == Kind.VARIANCE && noise == 0);
    if (!held) {
      free.add(
          new Free(template.size(), term, column, Axis.of(kind, length, noise > 0 ? noise : 1)));
    }
    Optional<String> name =
        column < 0 ? Optional.empty() : Optional.of(columns.names().get(column));
    double value = request.given().getOrDefault(kind, untuned(kind));
    template.add(new Hyperparameter(kind, term, name, value, Status.FIXED));
  }

  private double untuned(Kind kind) {
    return switch (kind) {
      case LENGTH_SCALE -> Math.sqrt(columns.width());
      case VARIANCE, NOISE -> 1;
      case BIAS, FLIP -> 0;
    };
  }

  Columns columns() {
    return columns;
  }

  List<Free> free() {
    return free;
  }

  boolean tunesLengthScales() {
    return free.stream().anyMatch(f -> f.axis.kind() == Kind.LENGTH_SCALE);
  }

  double[] each(ToDoubleFunction<Free> value) {
    return free.stream().mapToDouble(value).toArray();
  }

  /**
   * The priors' centres, with the length scales shrunk by a factor and the noise at 1. Terms of the
   * same kernel start apart, or they would never part.
   */
  double[] start(double shrink) {
    List<Kernel> kernels = request.kernel().kernels();
    return each(
        f -> {
          int twins = Collections.frequency(kernels.subList(0, f.term), kernels.get(f.term));
          return switch (f.axis.kind()) {
            case LENGTH_SCALE -> Math.max(f.axis.low(), f.axis.centre() - Math.log(shrink) - twins);
            case NOISE -> 0;
            default -> f.axis.centre();
          };
        });
  }

  /**
   * Rough second derivatives of a cost. Each field has some √n well-determined directions, which
   * all speak to its length scale and variance, and only one that speaks to the bias.
   */
  double[] curvatures(int rows, int fields) {
    double directions = Math.sqrt(rows) * fields;
    return each(
        f ->
            switch (f.axis.kind()) {
              case LENGTH_SCALE ->
                  f.column < 0 ? 1.5 * directions : 4 + 2 * directions / columns.names().size();
              case VARIANCE, NOISE -> 0.3 * directions;
              case BIAS -> 0.25 + 0.4 * fields;
              case FLIP -> 0.1 * directions;
            });
  }

  /** The point that has the values of an isotropic model. */
  double[] pointOf(Hyperparameters isotropic) {
    return each(
        f -> Axis.coordinate(f.axis.kind(), isotropic.of(f.axis.kind(), f.term).get(0).value()));
  }

  Hyperparameters at(double[] x) {
    List<Hyperparameter> all = new ArrayList<>(template);
    for (int i = 0; i < x.length; i++) {
      Free f = free.get(i);
      all.set(f.slot, all.get(f.slot).at(f.axis.value(x[i]), f.axis.status(x[i])));
    }
    return new Hyperparameters(request.kernel(), all);
  }

  /** The values at the start, marked as such. */
  Hyperparameters untuned() {
    return new Hyperparameters(
        request.kernel(),
        at(start(1)).all().stream()
            .map(h -> h.status() == Status.FIXED ? h : h.at(h.value(), Status.UNTUNED))
            .toList());
  }

  /** The gradient of a log evidence in x. */
  double[] gradient(Tunable.Evidence of, double flip) {
    double[][] lengthScales = of.slopes().lengthScales().clone();
    Arrays.setAll(
        lengthScales,
        t -> lengthScales[t].length > 1 ? columns.gather(lengthScales[t]) : lengthScales[t]);
    return each(
        f ->
            switch (f.axis.kind()) {
              case LENGTH_SCALE -> lengthScales[f.term][Math.max(0, f.column)];
              case VARIANCE -> of.slopes().variances()[f.term];
              case BIAS -> of.slopes().bias();
              case NOISE -> of.noiseSlope();
              case FLIP -> of.flipSlope() * flip * (1 - 2 * flip);
            });
  }
}
