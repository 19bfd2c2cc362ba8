package io.cavity.tuning;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.Solution;
import io.cavity.likelihood.ObservationModel;
import io.cavity.numerics.Lbfgs;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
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

  /** Why the first point without a value had none. */
  final RuntimeException failure() {
    return Objects.requireNonNull(firstFailure);
  }

  /** Runs a fit at x. A kernel that is not valid there is an error, not a point to avoid. */
  final <T> Optional<T> fit(double[] x, BiFunction<Inference.Trial, ObservationModel, T> work) {
    onFit.run();
    GaussianProcess process = space.process(x);
    try (Inference.Trial trial = inference.trial(process, tolerance)) {
      try {
        return Optional.of(work.apply(trial, process.likelihood()));
      } catch (ConvergenceException | InputException unsolvable) {
        firstFailure = firstFailure == null ? unsolvable : firstFailure;
        return Optional.empty();
      }
    }
  }
}
