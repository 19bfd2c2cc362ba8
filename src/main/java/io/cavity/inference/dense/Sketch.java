package io.cavity.inference.dense;

import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Method;
import io.cavity.inference.Rounding;
import io.cavity.inference.Sites;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.StoredFeatures;
import io.cavity.inference.basis.StoredRounds;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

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

  static Optional<Sketch> of(GaussianProcess process, double[][] rows, List<Outcome> outcomes) {
    double[][] spread = Vectors.rows(RANK, m -> rows[(int) ((long) m * rows.length / RANK)]);
    Basis basis = Basis.among(process, spread);
    ObservationModel standIn = process.likelihood().standIn(process.likelihood().noise());
    IntFunction<RowTerm> terms = standIn.terms(outcomes);
    Fields prior = process.prior(rows);
    Precision digits = Rounding.of(ROUGH.tolerance(), prior.variances(), standIn);
    try (StoredFeatures features = new StoredFeatures(process.algebra(), basis, rows, digits)) {
      return new StoredRounds(process.under(standIn), features, outcomes, prior)
          .solve(ROUGH, error -> {})
          .map(StoredRounds.Solved::leftOut)
          .map(left -> new Sketch(left.variances(), Sites.atCavities(terms, left).forces));
    }
  }
}
