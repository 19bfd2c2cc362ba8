package io.cavity.inference.sparse;

import io.cavity.ConvergenceException;
import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Rounding;
import io.cavity.inference.Solution;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.basis.BasisWeights;
import io.cavity.inference.basis.StoredFeatures;
import io.cavity.inference.basis.StoredRounds;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Sparse TAP on rows of this process whose features can be stored, by {@link StoredRounds}. */
record StoredFit(GaussianProcess process, SolverLimits limits, Basis basis) {
  /** The most memory that features are given. */
  private static final double MOST_BYTES = 600e6;

  /** The rounds' search cannot see smaller gains. */
  private static final double FINEST = 1e-5;

  /**
   * Whether a far row pulls less than a near one, though no site's precision is negative. Sweeps
   * need a close start then, and these rounds do not.
   */
  static boolean hasHeavyTails(ObservationModel likelihood, Observations data) {
    return !likelihood.isLogConcave() && likelihood.of(data.outcome(0, 0)).leastPrecision() == 0;
  }

  /** Whether it can fit these rows. */
  boolean suits(Observations data) {
    double bytes = (double) data.count() * basis.size() * precision().bytes();
    return (process.likelihood().isSmoothAndConcave() || hasHeavyTails(process.likelihood(), data))
        && limits.tolerance() >= FINEST
        && bytes <= Math.min(MOST_BYTES, process.algebra().room() / 2.0);
  }

  private Precision precision() {
    double[] variances = basis.covariance().variances(basis.rows());
    return Rounding.of(limits.tolerance(), variances, process.likelihood());
  }

  /**
   * Empty if a field does not converge.
   *
   * @param guesses at each field, at each row without its label
   */
  Optional<Inference.Result> on(
      Observations data, List<Fields> guesses, int capacity, Progress progress) {
    double[] done = new double[data.fields()];
    try (StoredFeatures features =
        new StoredFeatures(process.algebra(), basis, data.rows(), precision())) {
      IntFunction<StoredRounds.Solved> field =
          k ->
              new StoredRounds(process, features, data.outcomes(k), guesses.get(k))
                  .solve(limits, error -> report(progress, done, k, error))
                  .orElseThrow(process::stuck);
      return Optional.of(result(data, process.workers().map(data.fields(), field), capacity));
    } catch (ConvergenceException leftToSweeps) {
      return Optional.empty();
    }
  }

  private void report(Progress progress, double[] done, int field, double error) {
    synchronized (done) {
      done[field] = limits.progressAt(error);
      progress.update("Solving", Vectors.mean(done));
    }
  }

  private Inference.Result result(
      Observations data, List<StoredRounds.Solved> fields, int capacity) {
    List<Fields> leftOut = fields.stream().map(StoredRounds.Solved::leftOut).toList();
    List<BasisWeights> weights = fields.stream().map(StoredRounds.Solved::weights).toList();
    return new Inference.Result(
        BasisPosterior.fresh(process, basis, weights, capacity),
        data.weightByStratum(),
        LeaveOneOut.of(() -> leftOut, data),
        Solution.longest(fields.stream().map(StoredRounds.Solved::errors)),
        List.of());
  }
}
