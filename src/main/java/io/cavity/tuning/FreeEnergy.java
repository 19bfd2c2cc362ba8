package io.cavity.tuning;

import io.cavity.InputException;
import io.cavity.inference.Tunable;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.Optional;

/** Minus the log evidence of all sets of labels, with or without priors. Its gradient is exact. */
final class FreeEnergy extends Cost {
  private final boolean withPriors;

  FreeEnergy(Tunable problem, SearchSpace space, boolean withPriors, Runnable onFit) {
    // Without priors the gains along a ridge are tiny, and need tighter fits to be seen.
    super(
        withPriors ? problem : problem.withTolerance(Math.min(problem.tolerance(), 1e-6)),
        space,
        onFit);
    this.withPriors = withPriors;
  }

  @Override
  public Optional<Lbfgs.Point> at(double[] x) {
    return fit(
        x, (trial, likelihood) -> point(x, trial.differentiate(starts()), likelihood.flip()));
  }

  /** The posterior over k values is itself k/2 nats wide, and more rows make each fit dearer. */
  @Override
  double slack() {
    double size = Math.min(30, problem.rows().length * problem.labels().size() / 60.0);
    return withPriors ? Math.max(1, size * Math.sqrt(space.free().size() / 3.0) / 1.5) : 1;
  }

  private Lbfgs.Point point(double[] x, Tunable.Evidence evidence, double flip) {
    double[] gradient = new double[x.length];
    double penalty = withPriors ? new WeakPriors(space).penalty(x, gradient) : 0;
    double[] total = Vectors.minus(gradient, space.gradient(evidence, flip));
    if (!Double.isFinite(Vectors.maxAbs(total))) {
      throw new InputException(
          "The kernel '%s' has a derivative that is not finite on these rows. Correct it, or use --tune loo or none."
              .formatted(space.at(x).kernel()));
    }
    return new Lbfgs.Point(
        x,
        penalty - evidence.logEvidence(),
        () -> {
          accept(evidence.solutions());
          return total;
        });
  }
}
