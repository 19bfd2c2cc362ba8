package io.cavity.inference.dense;

import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Inference;
import io.cavity.inference.Observations;
import io.cavity.inference.Rounding;
import io.cavity.inference.Sites;
import io.cavity.inference.Tracker;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Follows TAP's sites by damped parallel updates. A step costs one factor for each field, and one
 * pass over the kernel for all of them. No line search guards the updates, so under heavy tails and
 * little noise they can overshoot until every row passes for an outlier. Then the sites start
 * afresh.
 */
public final class TapTracker implements Tracker {
  /** The share of each update that is taken. */
  private static final double DAMPING = 0.8;

  /** How far rounding may move a probability. Only the slopes' signs and rough sizes are used. */
  private static final double ACCURACY = 1e-2;

  /** The most τ K_ii, which only a likelihood without noise comes near. */
  private static final double FIRMEST = 1e8;

  /** The field is lost when the median row is this many nats less likely than it has been. */
  private static final double LOST = 1;

  /** One field at the present sites. */
  private record Round(Slopes.Weights weights, Fields cavities) {}

  private final Observations data;
  private final double[][] precisions;
  private final double[][] shifts;
  private final double[][] means;

  /** How many of the first rows have sites. */
  private int joined;

  /** The likelihood that they are the sites of. */
  private @Nullable ObservationModel last;

  /** The highest median of ln Z at the cavities, since the sites started. */
  private double best = Double.NEGATIVE_INFINITY;

  public TapTracker(Observations data) {
    this.data = data;

    precisions = new double[data.fields()][0];
    shifts = new double[data.fields()][0];
    means = new double[data.fields()][data.count()];
  }

  @Override
  public Observations observations() {
    return data;
  }

  @Override
  public Inference.Evidence step(GaussianProcess values, int rows) {
    Arrays.setAll(precisions, k -> Arrays.copyOf(precisions[k], rows));
    Arrays.setAll(shifts, k -> Arrays.copyOf(shifts[k], rows));
    Observations first = data.slice(0, rows);
    GaussianProcess process = values.among(first.groups());
    ObservationModel likelihood = process.unshared().likelihood();
    follow(likelihood);
    double firmness = Rounding.firmness(Vectors.join(precisions), likelihood);
    return attempt(process, first, ACCURACY / firmness)
        .or(() -> afresh(process, first))
        .orElseThrow(process::stuck);
  }

  private Optional<Inference.Evidence> afresh(GaussianProcess process, Observations first) {
    joined = 0;
    best = Double.NEGATIVE_INFINITY;
    Arrays.setAll(precisions, k -> new double[first.count()]);
    Arrays.setAll(shifts, k -> new double[first.count()]);
    return attempt(process, first, 0);
  }

  /** Empty if the sites have no factor, or have lost the field. */
  private Optional<Inference.Evidence> attempt(
      GaussianProcess process, Observations first, double accuracy) {
    int rows = first.count();
    Queue<Factor> factors = new ConcurrentLinkedQueue<>();
    DensePrior prior = new DensePrior(process, first.rows(), accuracy);
    try {

      if (joined == 0) {
        for (int k = 0; k < data.fields(); k++) {
          renew(k, new Fields(new double[rows], prior.variances()), prior);
        }
        joined = rows;
      }
      prior.fillNow();
      Precision digits = prior.precisionFor(accuracy);
      List<Round> rounds =
          process
              .workers()
              .map(
                  data.fields(),
                  k -> factor(k, prior, digits).map(factor -> round(k, prior, factor, factors)))
              .stream()
              .flatMap(Optional::stream)
              .toList();
      if (rounds.size() < data.fields()
          || isLost(prior.process.likelihood(), rounds.get(0).cavities)) {
        return Optional.empty();
      }
      joined = rows;
      Slopes slopes = prior.slopes((j, into) -> sum(rounds, j, into));
      return Optional.of(
          new Inference.Evidence(List.of(), slopes, rounds.stream().map(Round::cavities).toList()));
    } finally {
      factors.forEach(Factor::close);
      prior.close();
    }
  }

  /** Signs never lose their field, and other outcomes have just one. */
  private boolean isLost(ObservationModel likelihood, Fields cavities) {
    if (likelihood.isScaleFree()) {
      return false;
    }
    double[] logs =
        Vectors.of(
            joined,
            i ->
                likelihood
                    .of(data.outcome(0, i).weighing(1))
                    .logZ(cavities.means()[i], cavities.variances()[i]));
    Arrays.sort(logs);
    best = Math.max(best, logs[joined / 2]);
    return !(logs[joined / 2] >= best - LOST);
  }

  /**
   * Moves each site with its term. Where the noise is small, one step of a warp would otherwise
   * leave the sites many deviations behind.
   */
  private void follow(ObservationModel now) {
    ObservationModel before = last;
    last = now;
    if (before == null || now.isScaleFree()) {
      return;
    }
    for (int k = 0; k < data.fields(); k++) {
      for (int i = 0; i < joined; i++) {
        RowTerm from = before.of(data.outcome(k, i));
        RowTerm to = now.of(data.outcome(k, i));
        double firmer = from.noise() / to.noise();
        shifts[k][i] = firmer * (shifts[k][i] + precisions[k][i] * (to.anchor() - from.anchor()));
        precisions[k][i] *= firmer;
      }
    }
  }

  /** Where negative precisions leave no valid posterior, they are dropped, and the means kept. */
  private Optional<DenseFactor> factor(int k, DensePrior prior, Precision digits) {
    Optional<DenseFactor> factor = prior.dense(precisions[k], digits);
    if (factor.isPresent()) {
      return factor;
    }
    for (int i = 0; i < precisions[k].length; i++) {
      double negative = Math.min(0, precisions[k][i]);
      precisions[k][i] -= negative;
      shifts[k][i] -= negative * means[k][i];
    }
    return prior.dense(precisions[k], digits);
  }

  /** Its factor is left open, among the others. */
  private Round round(int k, DensePrior prior, DenseFactor factor, Queue<Factor> open) {
    open.add(factor);
    double[] weights = factor.solve(shifts[k]);
    double[] variances = prior.finiteOrPrior(factor.cavityVariances());
    double[] fields = prior.times(weights);
    double[] centres = Vectors.of(fields.length, i -> fields[i] - variances[i] * weights[i]);
    Fields cavities = new Fields(centres, variances);
    renew(k, cavities, prior);
    return new Round(factor.evidenceWeights(weights, null), cavities);
  }

  private void renew(int k, Fields cavities, Prior prior) {
    Sites sites = Sites.atCavities(prior.process.likelihood().terms(data.outcomes(k)), cavities);
    for (int i = 0; i < cavities.count(); i++) {
      double share = i < joined ? DAMPING : 1;
      double precision = Math.min(sites.precisions[i], FIRMEST / prior.variances()[i]);
      means[k][i] = sites.means[i];
      precisions[k][i] += share * (precision - precisions[k][i]);
      shifts[k][i] += share * (sites.forces[i] + precision * sites.means[i] - shifts[k][i]);
    }
  }

  private static void sum(List<Round> rounds, int column, double[] into) {
    rounds.get(0).weights.column(column, into);
    double[] more = rounds.size() > 1 ? new double[into.length] : into;
    for (Round round : rounds.subList(1, rounds.size())) {
      round.weights.column(column, more);
      Vectors.add(into, 1, more, column, into.length);
    }
  }
}
