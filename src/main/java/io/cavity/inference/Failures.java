package io.cavity.inference;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.ObservationModel;

/** What a user is told when the equations are not solved. */
public final class Failures {
  private Failures() {}

  public static ConvergenceException outOfIterations(
      SolverLimits limits, ObservationModel likelihood) {
    return new ConvergenceException(
        Code.NOT_CONVERGED,
        "The %s equations did not converge within {max-iterations} %s. Try more iterations, a looser {tolerance}, %s.",
        limits.method(),
        limits.maxIterations(),
        remedy(likelihood));
  }

  public static ConvergenceException stuck(ObservationModel likelihood) {
    return new ConvergenceException(
        Code.ILL_CONDITIONED,
        "The equations did not converge: they are too ill-conditioned at these settings. Try a looser {tolerance}, %s.",
        remedy(likelihood));
  }

  public static InputException overflow(Covariance covariance) {
    return new InputException(
        Code.KERNEL_OVERFLOW,
        "The kernel '%s' overflows on these rows. Use {scale standard}, a longer {length-scale} or a smaller {variance}.",
        covariance.formula());
  }

  public static InputException inseparable() {
    return new InputException(
        Code.INSEPARABLE,
        "No field of this kernel separates the classes, as noise 0 demands. Set {noise} above 0 (the default is 1), or allow wrong labels with {flip}.");
  }

  private static Notice remedy(ObservationModel likelihood) {
    return Notice.of(Code.NOT_CONVERGED, likelihood.remedy());
  }
}
