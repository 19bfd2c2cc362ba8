package io.cavity.tuning;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.likelihood.ObservationModel;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What one search minimises, in nats. Each fit starts from the solutions at the point that the
 * search last accepted, and a point where the equations have no solution has no value.
 */
abstract class Cost implements Lbfgs.Objective {
  final Inference inference;
  final SearchSpace space;
  final Observations data;
  private final double tolerance;
  private final Runnable onFit;
  private List<Solution> accepted = List.of();
  private @Nullable RuntimeException firstFailure;

  Cost(Inference inference, double tolerance, SearchSpace space, Runnable onFit) {
    this.inference = inference;
    this.data = inference.observations();
    this.tolerance = tolerance;
    this.space = space;
    this.onFit = onFit;
  }

  /** How many times the usual gain may be left unclaimed. */
  double slack() {
    return 1;
  }

  final List<Solution> accepted() {
    return accepted;
  }

  final void accept(List<Solution> solutions) {
    accepted = solutions;
  }

  final List<Solution.Start> starts() {
    return accepted.stream().map(Solution::start).toList();
  }

  /** A point whose solutions the next fits start from, if the search accepts it. */
  final Lbfgs.Point point(
      double[] x, double value, List<Solution> solutions, Supplier<double[]> gradient) {
    Supplier<double[]> accepting =
        () -> {
          accept(solutions);
          return gradient.get();
        };
    return new Lbfgs.Point(x, value, accepting);
  }

  /** Why the first point without a value had none. */
  final RuntimeException failure() {
    return Objects.requireNonNull(firstFailure);
  }

  /** Runs a fit at x. A kernel that is not valid there is an error, not a point to avoid. */
  final <T> Optional<T> fit(double[] x, Function<Inference.Trial, T> work) {
    onFit.run();

    try (Inference.Trial trial = inference.trial(space.process(x), tolerance)) {
      try {
        return Optional.of(work.apply(trial));
      } catch (ConvergenceException | InputException unsolvable) {
        firstFailure = firstFailure == null ? unsolvable : firstFailure;
        return Optional.empty();
      }
    }
  }

  /**
   * Solutions, with their fields at each row without its label, and the total log loss of those.
   */
  record HeldOut(List<Solution> solutions, List<Fields> fields, double loss) {}

  final Optional<HeldOut> heldOut(double[] x) {
    return fit(x, trial -> heldOut(trial, space.at(x).observationModel()));
  }

  private HeldOut heldOut(Inference.Trial trial, ObservationModel likelihood) {
    List<Solution> solutions = trial.solve(starts());
    List<Fields> fields = trial.heldOut(solutions);
    double loss =
        Vectors.sum(fields.size(), k -> fields.get(k).totalLoss(data.outcomes(k), likelihood));
    return new HeldOut(solutions, fields, loss);
  }
}
