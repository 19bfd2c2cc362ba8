package io.cavity.inference.dense;

import io.cavity.inference.Fields;
import io.cavity.inference.Method;
import io.cavity.inference.Rounding;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.StoredFeatures;
import io.cavity.inference.basis.StoredRounds;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;

/**
 * A first guess at TAP's solution, in O(n M²), which saves two or three factors of a cold start. It
 * is a rough sparse fit through M evenly spread rows.
 *
 * @param cavity the guess at λ
 * @param weights the guess at a
 */
record Sketch(double[] cavity, double[] weights) {
  /** Smaller tables lose more than they gain. */
  static final int LEAST_ROWS = 1000;

  private static final int RANK = 128;
  private static final SolverLimits ROUGH = new SolverLimits(Method.TAP, 0.3, 10);

  static Optional<Sketch> of(
      Algebra algebra,
      Covariance covariance,
      double[][] rows,
      List<Outcome> outcomes,
      ObservationModel likelihood) {

    Basis basis =
        Basis.among(
            algebra,
            covariance,
            likelihood,
            Vectors.rows(RANK, m -> rows[(int) ((long) m * rows.length / RANK)]));
    ObservationModel standIn = likelihood.standIn(likelihood.noise());
    Fields prior = new Fields(new double[rows.length], covariance.variances(rows));
    Precision digits = Rounding.forFactor(ROUGH.tolerance(), prior.variances(), standIn);
    try (StoredFeatures features = new StoredFeatures(algebra, basis, rows, digits)) {
      return new StoredRounds(algebra, features, standIn, outcomes, prior)
          .solve(ROUGH, error -> {})
          .map(StoredRounds.Solved::leftOut)
          .map(
              cavities ->
                  new Sketch(
                      cavities.variances(),
                      Vectors.of(
                          rows.length,
                          i -> cavities.site(i, standIn.of(outcomes.get(i))).force())));
    }
  }
}
