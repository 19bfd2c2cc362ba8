package io.cavity.tuning;

import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.Solution;
import io.cavity.numerics.Lbfgs;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;

/**
 * The total log loss of the leave-one-out estimate. Unlike the free energy it is not stationary at
 * the fixed point, so its gradient is a central difference of tight, warm-started fits.
 */
final class LeaveOneOutLoss extends Cost {
  private static final double STEP = 3e-3;
  private static final double TOLERANCE = 1e-7;

  private record Scored(List<Solution> solutions, double loss) {}

  LeaveOneOutLoss(Inference inference, SearchSpace space, Runnable onFit) {
    super(inference, TOLERANCE, space, onFit);
  }

  @Override
  public Optional<Lbfgs.Point> at(double[] x) {
    return score(x)
        .map(
            here ->
                new Lbfgs.Point(
                    x,
                    here.loss,
                    () -> {
                      accept(here.solutions);
                      return Vectors.of(x.length, i -> slope(x, i, here.loss));
                    }));
  }

  /** A side without a value counts as level. */
  private double slope(double[] x, int coordinate, double level) {
    double[] unit = Vectors.of(x.length, i -> i == coordinate ? 1 : 0);
    double ahead = score(Vectors.plus(x, STEP, unit)).map(Scored::loss).orElse(level);
    double behind = score(Vectors.plus(x, -STEP, unit)).map(Scored::loss).orElse(level);
    return (ahead - behind) / (2 * STEP);
  }

  private Optional<Scored> score(double[] x) {
    return fit(
        x,
        (trial, likelihood) -> {
          List<Solution> solutions = trial.solve(starts());
          List<Fields> heldOut = trial.heldOut(solutions);
          double loss =
              Vectors.sum(
                  solutions.size(), k -> heldOut.get(k).totalLoss(data.outcomes(k), likelihood));
          return new Scored(solutions, loss);
        });
  }
}
