package io.cavity.inference.dense;

import io.cavity.Progress;
import io.cavity.inference.Sites;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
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
  final Solution.@Nullable Start start;
  final Progress progress;
  final Newton newton;

  /** How far a method that renews λ may leave any ln(λ + v) from its fixed point. */
  final double stillness;

  /** Each row's v. */
  final double[] noises;

  private final List<Factor> kept = new ArrayList<>();

  FieldEquations(
      SolverLimits limits,
      Prior prior,
      List<Outcome> outcomes,
      Solution.@Nullable Start start,
      double stillness,
      Progress progress) {

    this.limits = limits;
    this.prior = prior;
    this.outcomes = outcomes;
    this.start = start;
    this.stillness = stillness;
    this.progress = progress;
    this.noises =
        Vectors.of(outcomes.size(), i -> prior.process.likelihood().of(outcomes.get(i)).noise());
    this.newton = new Newton(prior, outcomes);
  }

  /** The sites at cavity variances that never change. */
  Sites solveAt(double[] variances) {
    if (start != null) {
      newton.moveIfBetter(start.weights(), variances);
    }
    Optional<Sites> sites = newton.solve(variances, limits.tolerance(), limits.maxIterations());
    if (sites.isEmpty() && newton.decrements().length >= limits.maxIterations()) {
      throw prior.process.outOfIterations(limits);
    }
    return sites.orElseThrow(prior.process::stuck);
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
