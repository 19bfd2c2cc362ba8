package io.cavity.inference.sparse;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.Inference;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A rough fit of a sample through a small basis. It tells which rows say most, and where the real
 * fit should start.
 */
final class Pilot {
  private static final int ROWS = 4000;
  private static final int BASIS = 160;
  private static final SolverLimits ROUGH = new SolverLimits(Method.SPARSE, 0.5, 10);

  private final Covariance covariance;
  private final ObservationModel standIn;
  private final Optional<Posterior> posterior;

  Pilot(
      Algebra algebra,
      Covariance covariance,
      ObservationModel likelihood,
      Observations data,
      long seed) {
    double noise = likelihood.noise();
    this.covariance = covariance;
    standIn = likelihood.standIn(noise > 0 ? noise : 1);
    Observations sample = data.sample(ROWS, new SplittableRandom(seed));
    Basis basis = Basis.among(algebra, covariance, likelihood, Centres.drawn(sample, BASIS, seed));
    posterior =
        new StoredFit(algebra, ROUGH, basis, standIn)
            .on(sample, priorAt(sample), BASIS, Progress.NONE)
            .map(Inference.Result::posterior);
  }

  /** Each field at these rows. */
  List<Fields> guesses(Observations data) {
    return posterior.map(found -> found.predict(data.rows())).orElseGet(() -> priorAt(data));
  }

  private List<Fields> priorAt(Observations data) {
    return Collections.nCopies(
        data.fields(), new Fields(new double[data.count()], covariance.variances(data.rows())));
  }

  /**
   * How much each row's outcome has to say: τ v, summed over the fields. Each gives at most the
   * row's weight.
   */
  double[] importance(Observations data, List<Fields> guesses) {
    return Vectors.of(
        data.count(),
        i ->
            standIn.noise()
                * Vectors.sum(
                    data.fields(),
                    k -> guesses.get(k).site(i, standIn.of(data.outcome(k, i))).precision()));
  }
}
