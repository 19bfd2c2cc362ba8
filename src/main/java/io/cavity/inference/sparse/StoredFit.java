package io.cavity.inference.sparse;

import io.cavity.ConvergenceException;
import io.cavity.Progress;
import io.cavity.inference.Failures;
import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.LeaveOneOut;
import io.cavity.inference.Observations;
import io.cavity.inference.Rounding;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisPosterior;
import io.cavity.inference.basis.StoredFeatures;
import io.cavity.inference.basis.StoredRounds;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleConsumer;

/** Sparse TAP on rows of this process whose features can be stored, by {@link StoredRounds}. */
record StoredFit(Algebra algebra, SolverLimits limits, Basis basis, ObservationModel likelihood) {
  /** The most memory that features are given. */
  private static final double MOST_BYTES = 600e6;

  /** The rounds' search cannot see smaller gains. */
  private static final double FINEST = 1e-5;

  /** Whether it can fit so many rows. */
  boolean suits(int rows) {
    double bytes = (double) rows * basis.size() * precision().bytes();
    return likelihood.isSmoothAndConcave()
        && limits.tolerance() >= FINEST
        && bytes <= Math.min(MOST_BYTES, algebra.room() / 2.0);
  }

  private Precision precision() {
    return Rounding.forFactor(
        limits.tolerance(), basis.covariance().variances(basis.rows()), likelihood);
  }

  /**
   * Empty if a field does not converge.
   *
   * @param guesses at each field, at each row without its label
   */
  Optional<Inference.Result> on(
      Observations data, List<Fields> guesses, int capacity, Progress progress) {
    double[] done = new double[data.fields()];
    try (StoredFeatures features = new StoredFeatures(algebra, basis, data.rows(), precision())) {
      List<StoredRounds.Solved> fields =
          algebra
              .workers()
              .map(
                  data.fields(),
                  k -> {
                    DoubleConsumer report =
                        error -> {
                          synchronized (done) {
                            done[k] = limits.progressAt(error);
                            progress.update("Solving", Vectors.mean(done));
                          }
                        };
                    return new StoredRounds(
                            algebra, features, likelihood, data.outcomes(k), guesses.get(k))
                        .solve(limits, report)
                        .orElseThrow(() -> Failures.stuck(likelihood));
                  });
      return Optional.of(result(data, fields, capacity));
    } catch (ConvergenceException leftToSweeps) {
      return Optional.empty();
    }
  }

  private Inference.Result result(
      Observations data, List<StoredRounds.Solved> fields, int capacity) {
    List<Fields> leftOut = fields.stream().map(StoredRounds.Solved::leftOut).toList();
    return new Inference.Result(
        BasisPosterior.fresh(
            algebra,
            basis,
            likelihood,
            fields.stream().map(StoredRounds.Solved::weights).toList(),
            capacity),
        data.weightByStratum(),
        LeaveOneOut.of(() -> leftOut, data),
        fields.stream()
            .map(StoredRounds.Solved::errors)
            .max(Comparator.comparingInt(errors -> errors.length))
            .orElseThrow(),
        List.of());
  }
}
