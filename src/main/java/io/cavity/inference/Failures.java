package io.cavity.inference;

import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.kernel.Covariance;

/** What a user is told when the equations are not solved. */
final class Failures {
  private Failures() {}

  static ConvergenceException outOfIterations(Solver solver, Likelihood likelihood) {
    return new ConvergenceException(
        "The %s equations did not converge within --max-iterations %s. Try more iterations, a looser --tolerance, %s."
            .formatted(solver.method(), solver.maxIterations(), remedy(likelihood)));
  }

  static ConvergenceException stuck(Likelihood likelihood) {
    return new ConvergenceException(
        "The equations did not converge: they are too ill-conditioned at these settings. Try a looser --tolerance, %s."
            .formatted(remedy(likelihood)));
  }

  static InputException overflow(Covariance covariance) {
    return new InputException(
        "The kernel '%s' overflows on these rows. Use --scale standard, a longer --length-scale or a smaller --variance."
            .formatted(covariance.formula()));
  }

  static InputException singular() {
    return new InputException(
        "The kernel matrix is singular, and the ensemble method must invert it. Raise --noise (the default is 1), or use --method tap.");
  }

  static InputException inseparable() {
    return new InputException(
        "No field of this kernel separates the classes, as noise 0 demands. Set --noise above 0 (the default is 1), or allow wrong labels with --flip.");
  }

  private static String remedy(Likelihood likelihood) {
    return (likelihood.flip() > 0 ? "--flip 0, " : "") + "a smaller --variance or more --noise";
  }
}
