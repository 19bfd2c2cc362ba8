package io.cavity.inference;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Probit;

/** What a user is told when the equations are not solved. */
public final class Failures {
  private Failures() {}

  public static ConvergenceException outOfIterations(SolverLimits limits, Likelihood likelihood) {
    return new ConvergenceException(
        Code.NOT_CONVERGED,
        "The %s equations did not converge within {max-iterations} %s. Try more iterations, a looser {tolerance}, %s.",
        limits.method(),
        limits.maxIterations(),
        remedy(likelihood));
  }

  public static ConvergenceException stuck(Likelihood likelihood) {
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

  private static Notice remedy(Likelihood likelihood) {
    if (!(likelihood instanceof Probit probit)) {
      return Notice.of(Code.NOT_CONVERGED, "or a smaller {variance}");
    }
    String noFlips = probit.flip() > 0 ? "{flip 0}, " : "";
    return Notice.of(Code.NOT_CONVERGED, noFlips + "a smaller {variance} or more {noise}");
  }
}
