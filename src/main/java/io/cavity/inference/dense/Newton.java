package io.cavity.inference.dense;

import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Rounding;
import io.cavity.inference.Sites;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Signs;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Solves a = g at fixed cavity variances, by climbing E₀ as {@link Sites} writes it. A step costs
 * O(n²): the last factor serves as the preconditioner for as long as it works well.
 */
final class Newton implements AutoCloseable {

  private static final int MAX_HALVINGS = 60;
  private static final int STEPS_PER_STAGE = 100;

  /** The factor by which noise falls from one stage to the next. */
  private static final double STAGE = 10;

  /** Noise below this share of the cavity variance is approached by stages. */
  private static final double STIFF = 1e-4;

  /** No tolerance is tightened beyond this, which rounding may not allow. */
  private static final double FINEST = 1e-8;

  /** How accurate a factor must be to serve as a preconditioner. */
  private static final double PRECONDITIONING = 1e-3;

  /**
   * A factor is renewed once a heavy row's precision is so many times off. The error that it
   * reports would be as far off, and steps would pass for complete that had hardly begun.
   */
  private static final double DRIFT = 10;

  /** Over a step this short, the mean of rough forces gives the rise better than ln Z does. */
  private static final double SHORT = 0.01;

  /** The error of a sum, as a share of the size of its terms. */
  private static final double ROUNDING = 1e-13;

  private final Prior prior;
  private final List<Outcome> outcomes;
  private final double heaviest;
  private final double quietest;
  private double[] weights;
  private double[] means;
  private double[] margins;
  private @Nullable Factor factor;
  private double[] factored = new double[0];
  private final List<Double> decrements = new ArrayList<>();

  Newton(Prior prior, List<Outcome> outcomes) {
    this.prior = prior;
    this.outcomes = outcomes;
    heaviest = Math.max(1, outcomes.stream().mapToDouble(Outcome::weight).max().orElse(1));
    quietest = outcomes.stream().mapToDouble(Outcome::noise).reduce(1, Math::min);
    weights = new double[outcomes.size()];
    means = new double[outcomes.size()];
    margins = new double[outcomes.size()];
  }

  /** The weights a. */
  double[] weights() {
    return weights;
  }

  /** The length of every step so far. */
  double[] decrements() {
    return Vectors.of(decrements.size(), decrements::get);
  }

  void moveTo(double[] start) {
    weights = start;
    means = prior.times(start);
  }

  /** From a cold start, moves to these weights if they have the higher E₀. */
  void moveIfBetter(double[] start, double[] cavity) {
    double cold = energy(sites(prior.process, cavity, means, margins));
    moveTo(start);
    if (!(energy(sites(prior.process, cavity, means, margins)) > cold)) {
      weights = new double[outcomes.size()];
      means = new double[outcomes.size()];
    }
  }

  @Nullable Factor factor() {
    return factor;
  }

  /** E₀ at the present weights. */
  double energy(Sites sites) {
    return sites.logLikelihood() - 0.5 * Vectors.dot(weights, means);
  }

  /** At these means. The search for each cavity starts from the given margin. */
  private Sites sites(GaussianProcess process, double[] cavity, double[] at, double[] from) {
    IntFunction<RowTerm> terms = process.likelihood().terms(outcomes);
    IntToDoubleFunction guess = i -> Math.sqrt(cavity[i] + terms.apply(i).noise()) * from[i];
    return Sites.withMeans(process, terms, at, cavity, guess, at.length);
  }

  /**
   * Of a factor at these τ, for probabilities of this accuracy. A heavy row is as one with less
   * noise.
   */
  Precision precisionFor(double accuracy, double[] precisions) {
    double firmness = Rounding.firmness(precisions, prior.process.likelihood());
    return prior.precisionFor(accuracy / Math.max(heaviest / quietest, firmness));
  }

  /** Replaces the factor. It stays this object's to close. */
  Optional<Factor> refactor(double[] precisions, Precision digits) {
    close();
    Optional<Factor> fresh = prior.factor(precisions, digits);
    factor = fresh.orElse(null);
    factored = precisions;
    return fresh;
  }

  /** The sites at the maximum; empty if no step within the limit is short enough. */
  Optional<Sites> solve(double[] cavity, double tolerance, int maxSteps) {
    ObservationModel likelihood = prior.process.likelihood();
    if (likelihood.isStrict()) {
      separate(likelihood, cavity);
    } else if (likelihood.isLogConcave() && Vectors.maxAbs(means) == 0) {
      approach(likelihood, cavity);
    }
    return iterate(prior.process, cavity, tolerance, maxSteps);
  }

  private Optional<Sites> iterate(
      GaussianProcess process, double[] cavity, double tolerance, int maxSteps) {
    Sites sites = sites(process, cavity, means, margins);
    // Unaided, conjugate gradients do not reach the part of a that K cannot see. It moves no
    // prediction, but its rounding errors would hide a very short step.
    boolean stale =
        factor == null && (tolerance < 1e-6 || prior.factorCost() < NewtonStep.LEAST_PRODUCTS);
    for (int step = 0; step < maxSteps; step++) {
      double[] precisions = sites.precisions;
      stale |= hasDrifted(precisions);
      double firmness = Math.max(heaviest, Rounding.firmness(precisions, process.likelihood()));
      Precision digits =
          Rounding.of(PRECONDITIONING / firmness, prior.variances(), process.likelihood());
      if (stale && refactor(precisions, digits).isEmpty()) {
        refactor(Vectors.of(outcomes.size(), i -> Math.max(0, precisions[i])), Precision.DOUBLE);
      }
      double leverage = leverage(process.likelihood(), cavity, precisions);
      double enough = Math.max(Math.min(tolerance, FINEST), tolerance / leverage);
      double[] gap = Vectors.minus(sites.forces, weights);
      NewtonStep newton = NewtonStep.solve(prior, precisions, factor, gap, 0.1 * enough);
      // The forces of heavy rows, and rough ones, have errors that keep steps from shrinking for
      // ever.
      boolean stalls =
          (isHeavy() || isRough())
              && step > 0
              && newton.decrement() >= decrements.get(decrements.size() - 1);
      decrements.add(newton.decrement());
      Optional<Sites> next = climb(newton, sites, process, cavity);
      if (newton.complete() && newton.decrement() <= (stalls ? tolerance : enough)) {
        return Optional.of(next.orElse(sites));
      }
      if (next.isEmpty() && stale) {
        break;
      }
      stale = next.isEmpty() || !newton.complete();
      sites = next.orElse(sites);
    }
    return Optional.empty();
  }

  private boolean isHeavy() {
    return heaviest > DRIFT;
  }

  /** The terms of signs are exact to rounding. Others may take a quadrature of fewer digits. */
  private boolean isRough() {
    return !(prior.process.likelihood() instanceof Signs);
  }

  private boolean hasDrifted(double[] precisions) {
    for (int i = 0; factor != null && isHeavy() && i < precisions.length; i++) {
      double then = 1 + prior.variances()[i] * Math.abs(factored[i]);
      double now = 1 + prior.variances()[i] * Math.abs(precisions[i]);
      if (then > DRIFT * now || now > DRIFT * then) {
        return true;
      }
    }
    return false;
  }

  /**
   * A step moves a prediction by its decrement. Where a site is much narrower than the prior it
   * moves that site's τ, and its leave-one-out margin, by up to this many times more.
   */
  private double leverage(ObservationModel likelihood, double[] cavity, double[] precisions) {
    double most = 0;
    for (int i = 0; i < cavity.length; i++) {
      double width = cavity[i] + likelihood.of(outcomes.get(i)).noise();
      most =
          Math.max(most, prior.variances()[i] * Math.max(precisions[i], width > 0 ? 1 / width : 0));
    }
    return Math.sqrt(1 + most);
  }

  /** Takes as much of the step as raises E₀. */
  private Optional<Sites> climb(
      NewtonStep step, Sites from, GaussianProcess process, double[] cavity) {
    double pull = Vectors.dot(weights, step.means());
    double spread = Vectors.dot(step.weights(), step.means());
    double rounding = ROUNDING * (from.magnitude() + Math.abs(Vectors.dot(weights, means)));
    double t = 1;
    for (int halvings = 0; halvings < MAX_HALVINGS && step.decrement() > 0; halvings++) {
      double[] trial = Vectors.plus(means, t, step.means());
      Sites sites = sites(process, cavity, trial, from.margins);
      double rise =
          isRough() && step.decrement() < SHORT
              ? t * Vectors.dot(Vectors.plus(from.forces, 1, sites.forces), step.means()) / 2
              : sites.logLikelihood() - from.logLikelihood();
      double gain = rise - t * pull - 0.5 * t * t * spread;
      double promised = t * step.decrement() * step.decrement();
      // Far up a steep wall, ln Z and the pull cancel to nothing but rounding.
      boolean isResolved = ROUNDING * sites.magnitude() <= promised + 2 * rounding;
      if (isResolved && gain >= 1e-4 * promised - rounding) {
        weights = Vectors.plus(weights, t, step.weights());
        means = trial;
        margins = sites.margins;
        return Optional.of(sites);
      }
      t /= 2;
    }
    return Optional.empty();
  }

  /** From a cold start, very little noise makes a wall of every row. It is lowered by stages. */
  private void approach(ObservationModel likelihood, double[] cavity) {
    double noise = likelihood.noise();
    double scale = Vectors.mean(cavity);
    boolean stiff = noise < STIFF * scale;
    for (double stage = scale / STAGE; stiff && stage > STAGE * noise; stage /= STAGE) {
      stiff = solveRoughly(likelihood.standIn(stage), cavity);
    }
  }

  /** A stage is only a start, so a stand-in of its width serves. */
  private boolean solveRoughly(ObservationModel stage, double[] cavity) {
    return iterate(prior.process.under(stage), cavity, 1, STEPS_PER_STAGE).isPresent();
  }

  /**
   * A strict likelihood has no value until every mean is inside its outcome. Lowering the noise by
   * stages reaches such weights, or shows that there are none.
   */
  private void separate(ObservationModel likelihood, double[] cavity) {
    double scale = Vectors.mean(cavity);
    for (double stage = scale / STAGE; !separates(likelihood, cavity); stage /= STAGE) {
      if (stage < 1e-14 * scale || !solveRoughly(likelihood.standIn(stage), cavity)) {
        throw prior.process.inseparable();
      }
    }
  }

  private boolean separates(ObservationModel likelihood, double[] cavity) {
    return IntStream.range(0, outcomes.size())
        .allMatch(i -> cavity[i] == 0 || likelihood.of(outcomes.get(i)).depth(means[i]) > 0);
  }

  @Override
  public void close() {
    if (factor != null) {
      factor.close();
      factor = null;
    }
  }
}
