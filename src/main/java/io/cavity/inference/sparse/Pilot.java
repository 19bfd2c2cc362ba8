package io.cavity.inference.sparse;

import io.cavity.Progress;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.Method;
import io.cavity.inference.Observations;
import io.cavity.inference.Sites;
import io.cavity.inference.SolverLimits;
import io.cavity.inference.basis.Basis;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Lazy;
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

  private final GaussianProcess process;
  private final Observations data;
  private final long seed;
  private final Lazy<Optional<Inference.Result>> fit = new Lazy<>(this::fit);
  private final Lazy<List<Fields>> ofAllRows;

  /** Nothing is fitted until it is asked for. */
  Pilot(GaussianProcess process, Observations data, long seed) {
    this.process = process;
    this.data = data;
    this.seed = seed;
    ofAllRows = new Lazy<>(() -> predict(data));
  }

  private ObservationModel standIn() {
    double noise = process.likelihood().noise();
    return process.likelihood().standIn(noise > 0 ? noise : 1);
  }

  private Optional<Inference.Result> fit() {
    Observations sample = data.sample(ROWS, new SplittableRandom(seed));
    Basis basis = Basis.among(process, Centres.drawn(sample, BASIS, seed));
    return new StoredFit(process.under(standIn()), ROUGH, basis)
        .on(sample, priorAt(sample), BASIS, Progress.NONE);
  }

  /** Each field at some of the rows, or all of them. */
  List<Fields> guesses(Observations some) {
    return some.count() == data.count() ? ofAllRows.get() : predict(some);
  }

  private List<Fields> predict(Observations some) {
    return fit.get()
        .map(found -> found.posterior().predict(some.rows()))
        .orElseGet(() -> priorAt(some));
  }

  private List<Fields> priorAt(Observations some) {
    return Collections.nCopies(some.fields(), process.prior(some.rows()));
  }

  /**
   * How much each row's outcome has to say: τ v, summed over the fields. Each gives at most the
   * row's weight.
   */
  double[] importance(Observations some) {
    ObservationModel standIn = standIn();
    List<Fields> guesses = guesses(some);
    double[] sums = new double[some.count()];
    for (int k = 0; k < some.fields(); k++) {
      Sites sites = Sites.atCavities(standIn.terms(some.outcomes(k)), guesses.get(k));
      Vectors.add(sums, 1, sites.precisions, 0, sums.length);
    }
    return Vectors.times(standIn.noise(), sums);
  }
}
