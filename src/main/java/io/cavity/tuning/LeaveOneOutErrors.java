package io.cavity.tuning;

import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.Solution;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.RowTerm;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Axis;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The count of leave-one-out errors. It has no slope, so each value in turn is tried along a grid,
 * until none changes. The log loss adds less than one row's weight, and so only settles ties.
 */
final class LeaveOneOutErrors extends Cost {
  /** How far the grid reaches to each side of the start, in a logarithm. */
  private static final double REACH = 4;

  /**
   * A row is wrong unless its margin is this far ahead. At short length scales a sign is only
   * rounding.
   */
  private static final double LEAST_LEAD = 1e-4;

  private static final int MOST_PASSES = 5;
  private static final double TOLERANCE = 1e-5;

  LeaveOneOutErrors(Inference inference, SearchSpace space, Runnable onFit) {
    super(inference, TOLERANCE, space, onFit);
  }

  /** The grid's points to each side. A lone value can afford a finer one. */
  static int steps(SearchSpace space) {
    return space.free().size() == 1 ? 200 : 40;
  }

  Lbfgs.Minimum minimise() {
    int steps = steps(space);
    double[] start = space.start(1);
    Optional<Lbfgs.Point> best = Optional.empty();
    List<Solution> solutions = List.of();
    for (int line = 0, unchanged = 0;
        unchanged < start.length && line < MOST_PASSES * start.length;
        line++, unchanged++) {
      int moved = line % start.length;
      Axis axis = space.free().get(moved).axis();
      accept(List.of());
      double[] from = best.map(Lbfgs.Point::x).orElse(start);
      IntToDoubleFunction grid =
          k -> Vectors.clamp(start[moved] + k * REACH / steps, axis.low(), axis.high());
      for (double value :
          IntStream.rangeClosed(-steps, steps).mapToDouble(grid).distinct().toArray()) {
        double bar = best.map(Lbfgs.Point::value).orElse(Double.POSITIVE_INFINITY);
        Optional<Lbfgs.Point> better =
            at(Vectors.of(from.length, i -> i == moved ? value : from[i]))
                .filter(point -> point.value() < bar - TOLERANCE);
        if (better.isPresent()) {
          best = better;
          solutions = accepted();
          unchanged = 0;
        }
      }
    }
    Lbfgs.Point found = best.orElseThrow(this::failure);
    accept(solutions);
    return new Lbfgs.Minimum(
        found.x(), found.value(), new double[start.length], Lbfgs.Ending.CONVERGED);
  }

  /** Each fit starts from the last, which is its neighbour on the grid. */
  @Override
  public Optional<Lbfgs.Point> at(double[] x) {
    return heldOut(x).map(here -> count(x, here));
  }

  private Lbfgs.Point count(double[] x, HeldOut here) {
    accept(here.solutions());
    ObservationModel likelihood = space.at(x).observationModel();
    IntPredicate isRight = i -> lead(here.fields(), i, likelihood) > LEAST_LEAD;
    double errors = Vectors.sum(data.count(), i -> isRight.test(i) ? 0 : data.weights()[i]);
    DoubleSummaryStatistics weights = Arrays.stream(data.weights()).summaryStatistics();
    double value = errors / weights.getMin() + 1 - 1 / (1 + here.loss() / weights.getSum());
    return new Lbfgs.Point(x, value, () -> new double[x.length]);
  }

  /**
   * How far a row's margin is inside its outcome. Of several fields, how far the best of those that
   * should be high is ahead of the others.
   */
  private double lead(List<Fields> fields, int row, ObservationModel likelihood) {
    double high = Double.NEGATIVE_INFINITY;
    double low = Double.NEGATIVE_INFINITY;
    for (int k = 0; k < fields.size(); k++) {
      RowTerm term = likelihood.of(data.outcome(k, row));
      double depth = term.depth(fields.get(k).means()[row]);
      double margin =
          depth == 0 ? 0 : depth / Math.sqrt(fields.get(k).variances()[row] + term.noise());
      if (fields.size() == 1) {
        return margin;
      }
      high = term.side() > 0 ? Math.max(high, margin) : high;
      low = term.side() > 0 ? low : Math.max(low, -margin);
    }
    return high - low;
  }
}
