package io.cavity.tuning;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.Inference;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.Optional;

/** Minus the log evidence of all fields, with or without priors. Its gradient is exact. */
final class FreeEnergy extends Cost {
  private final boolean withPriors;

  FreeEnergy(
      Inference inference,
      double tolerance,
      SearchSpace space,
      boolean withPriors,
      Runnable onFit) {
    // Without priors the gains along a ridge are tiny, and need tighter fits to be seen.
    super(inference, withPriors ? tolerance : Math.min(tolerance, 1e-6), space, onFit);
    this.withPriors = withPriors;
  }

  @Override
  public Optional<Lbfgs.Point> at(double[] x) {
    return fit(x, trial -> point(x, trial.differentiate(starts())));
  }

  /** The posterior over k values is itself k/2 nats wide, and more rows make each fit dearer. */
  @Override
  double slack() {
    double size = Math.min(30, data.count() * data.fields() / 60.0);
    return withPriors ? Math.max(1, size * Math.sqrt(space.free().size() / 3.0) / 1.5) : 1;
  }

  private Lbfgs.Point point(double[] x, Inference.Evidence evidence) {
    double[] gradient = new double[x.length];
    double penalty = withPriors ? space.penalty(x, gradient) : 0;
    double[] total = Vectors.minus(gradient, space.gradient(x, evidence, data));
    if (!Double.isFinite(Vectors.maxAbs(total))) {
      throw new InputException(
          Code.INVALID_KERNEL,
          "The kernel '%s' has a derivative that is not finite on these rows. Correct it, or use {tune loo} or none.",
          space.at(x).kernel());
    }
    return point(x, penalty - evidence.logEvidence(), evidence.solutions(), () -> total);
  }
}
