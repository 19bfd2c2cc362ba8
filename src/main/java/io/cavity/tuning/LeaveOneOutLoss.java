package io.cavity.tuning;

import io.cavity.inference.Inference;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.Optional;

/**
 * The total log loss of the leave-one-out estimate. Unlike the free energy it is not stationary at
 * the fixed point, so its gradient is a central difference of tight, warm-started fits.
 */
final class LeaveOneOutLoss extends Cost {
  private static final double STEP = 3e-3;
  private static final double TOLERANCE = 1e-7;

  LeaveOneOutLoss(Inference inference, SearchSpace space, Runnable onFit) {
    super(inference, TOLERANCE, space, onFit);
  }

  @Override
  public Optional<Lbfgs.Point> at(double[] x) {
    return heldOut(x).map(here -> point(x, here.loss(), here.solutions(), () -> slopes(x, here)));
  }

  private double[] slopes(double[] x, HeldOut here) {
    return Vectors.of(x.length, i -> slope(x, i, here.loss()));
  }

  /** A side without a value counts as level. */
  private double slope(double[] x, int coordinate, double level) {
    double[] unit = Vectors.of(x.length, i -> i == coordinate ? 1 : 0);
    double ahead = heldOut(Vectors.plus(x, STEP, unit)).map(HeldOut::loss).orElse(level);
    double behind = heldOut(Vectors.plus(x, -STEP, unit)).map(HeldOut::loss).orElse(level);
    return (ahead - behind) / (2 * STEP);
  }
}
