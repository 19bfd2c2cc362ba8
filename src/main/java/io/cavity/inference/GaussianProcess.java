package io.cavity.inference;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Workers;

/**
 * A covariance and a likelihood at their values, with the algebra that computes with them. Where
 * its equations are not solved, it says what a user may change.
 */
public record GaussianProcess(
    Algebra algebra, Covariance covariance, ObservationModel likelihood, SharedNoise shared) {
  public GaussianProcess(Algebra algebra, Covariance covariance, ObservationModel likelihood) {
    this(algebra, covariance, likelihood, SharedNoise.NONE);
  }

  /** For training rows of these groups, or of none. */
  public GaussianProcess among(int[] groups) {
    return new GaussianProcess(algebra, covariance, likelihood, shared.among(groups));
  }

  /** What the training rows' equations see, once the shared noise has been added to their K. */
  public GaussianProcess unshared() {
    return new GaussianProcess(algebra, covariance, shared.leftOf(likelihood));
  }

  public Workers workers() {
    return algebra.workers();
  }

  /** The caller closes it. */
  public Gram gram(double[][] rows) {
    return new Gram(algebra, covariance, rows);
  }

  /** A field at these rows, before any label. */
  public Fields prior(double[][] rows) {
    return new Fields(new double[rows.length], covariance.variances(rows));
  }

  public GaussianProcess under(ObservationModel other) {
    return new GaussianProcess(algebra, covariance, other, shared);
  }

  public ConvergenceException outOfIterations(SolverLimits limits) {
    return new ConvergenceException(
        Code.NOT_CONVERGED,
        "The %s equations did not converge within {max-iterations} %s. Try more iterations, a looser {tolerance}, %s.",
        limits.method(),
        limits.maxIterations(),
        Notice.of(Code.NOT_CONVERGED, likelihood.remedy()));
  }

  public ConvergenceException stuck() {
    return new ConvergenceException(
        Code.ILL_CONDITIONED,
        "The equations did not converge: they are too ill-conditioned at these settings. Try a looser {tolerance}, %s.",
        Notice.of(Code.NOT_CONVERGED, likelihood.remedy()));
  }

  public InputException inseparable() {
    return new InputException(Code.INSEPARABLE, likelihood.contradiction());
  }
}
