package io.cavity.inference.dense;

import io.cavity.Progress;
import io.cavity.inference.Failures;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The equations a = g of one field, while a {@link DenseMethod} solves them. */
final class FieldEquations implements AutoCloseable {
  final SolverLimits limits;
  final Prior prior;
  final List<Outcome> outcomes;
  final ObservationModel likelihood;
  final Progress progress;
  final Newton newton;

  /** Each row's v. */
  final double[] noises;

  private final List<Factor> kept = new ArrayList<>();

  FieldEquations(
      SolverLimits limits,
      Prior prior,
      List<Outcome> outcomes,
      ObservationModel likelihood,
      Progress progress) {

    this.limits = limits;
    this.prior = prior;
    this.outcomes = outcomes;
    this.likelihood = likelihood;
    this.progress = progress;
    this.noises = Vectors.of(outcomes.size(), i -> likelihood.of(outcomes.get(i)).noise());
    this.newton = new Newton(prior, outcomes);
  }

  /** The sites at cavity variances that never change. */
  Sites solveAt(double[] variances, Solution.@Nullable Start start) {
    if (start != null) {
      newton.moveIfBetter(start.weights(), likelihood, variances);
    }
    Optional<Sites> sites =
        newton.solve(likelihood, variances, limits.tolerance(), limits.maxIterations());
    if (sites.isEmpty() && newton.decrements().length >= limits.maxIterations()) {
      throw Failures.outOfIterations(limits, likelihood);
    }
    return sites.orElseThrow(() -> Failures.stuck(likelihood));
  }

  /** Whether some λ + v is infinite, or below the given share of its row's prior variance. */
  boolean isLostInRounding(double[] variances, double share) {
    IntPredicate isLost =
        i ->
            !Double.isFinite(variances[i])
                || variances[i] + noises[i] < share * prior.variances()[i];
    return IntStream.range(0, variances.length).anyMatch(isLost);
  }

  /** Keeps a factor open for as long as these equations are. */
  Factor keep(Factor factor) {
    kept.add(factor);
    return factor;
  }

  @Override
  public void close() {
    newton.close();
    kept.forEach(Factor::close);
  }
}
