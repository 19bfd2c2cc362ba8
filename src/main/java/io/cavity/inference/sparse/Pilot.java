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
import io.cavity.likelihood.Probit;
import io.cavity.likelihood.WeightedLabel;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A rough fit of a sample through a small basis. It tells which rows lie where the classes meet,
 * and where the real fit should start. A probit stands in for any likelihood.
 */
final class Pilot {
  private static final int ROWS = 4000;
  private static final int BASIS = 160;
  private static final SolverLimits ROUGH = new SolverLimits(Method.SPARSE, 0.5, 10);

  private final Covariance covariance;
  private final Probit probit;
  private final Optional<Posterior> posterior;

  Pilot(Algebra algebra, Covariance covariance, double noise, Observations data, long seed) {
    this.covariance = covariance;
    probit = new Probit(noise > 0 ? noise : 1, 0);
    Observations sample = data.sample(ROWS, new SplittableRandom(seed));
    Basis basis = Basis.among(algebra, covariance, noise, Centres.drawn(sample, BASIS, seed));
    posterior =
        new StoredFit(algebra, ROUGH, basis, probit)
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
   * How much each row's label has to say: τ v, summed over the fields. Each gives at most the row's
   * weight.
   */
  double[] importance(Observations data, List<Fields> guesses) {
    List<double[]> signs = data.signs();
    return Vectors.of(
        data.count(),
        i ->
            probit.noise()
                * Vectors.sum(
                    signs.size(),
                    k ->
                        new WeightedLabel(probit, signs.get(k)[i])
                            .tilt(guesses.get(k).means()[i], guesses.get(k).variances()[i])
                            .precision()));
  }
}
