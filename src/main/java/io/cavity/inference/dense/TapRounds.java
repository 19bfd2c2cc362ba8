package io.cavity.inference.dense;

import io.cavity.inference.Sites;
import io.cavity.inference.Solution;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Anderson;
import io.cavity.numerics.Vectors;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;

/**
 * TAP: λ is the variance at a row given all the other sites, and G is R. Each round renews λ from
 * one factor at the present τ, and solves for a and τ at that λ. The factor is the only O(n³) work,
 * so everything here is about needing few of them.
 */
final class TapRounds {
  private static final int STEPS_PER_ROUND = 300;

  /** How far ln(λ + v) may rise in a round, and how far extrapolation may move it. */
  private static final double REACH = 1.5;

  /** The accuracy of a start, which is no better than the λ that it rests on. */
  private static final double ROUGH = 3;

  /** A factor that takes as long as this many products with K is worth saving. */
  private static final int COSTLY = 8;

  /** A change of so many tolerances needs two more rounds or so, unless λ takes a Newton step. */
  private static final double FAR = 1000;

  /** That step is this many rounds in which a {@link Factor#response} stands in for a factor. */
  private static final int CHEAP_ROUNDS = 2;

  /** Rounds that may have no fixed point end after so many with no gain of this share. */
  private static final int PATIENCE = 12;

  private static final double GAIN = 0.1;

  /** Rounds that gain nothing within so many tolerances are held up by single precision. */
  private static final double NEAR_ROUNDING = 100;

  /** A round's λ and a, and how far they were from a fixed point. */
  private record Round(int number, double[] cavity, double[] weights, double change) {}

  private final FieldEquations equations;
  private final Prior prior;
  private final ObservationModel likelihood;
  private final Newton newton;
  private final double tolerance;
  private final int n;

  TapRounds(FieldEquations equations) {
    this.equations = equations;
    prior = equations.prior;
    likelihood = prior.process.likelihood();
    newton = equations.newton;
    tolerance = equations.limits.tolerance();
    n = equations.outcomes.size();
  }

  /** Stops when no ln(λ + v) moves by more than the stillness, or little error is left. */
  Cavities solve() {
    Solution.Start start = equations.start;
    double stillness = equations.stillness;
    double[] cavity = start == null ? begin() : resume(start);
    Sites sites =
        climb(cavity, start == null ? ROUGH : Math.max(0.01, 10 * Math.min(stillness, 0.05)));

    Anderson anderson = new Anderson(REACH);
    Contraction contraction = new Contraction();
    boolean worthJudging = likelihood.isLogConcave() && prior.factorCost() >= COSTLY;
    DoubleStream.Builder errors = DoubleStream.builder();
    double change = 1;
    boolean hasStalled = false;
    double lastChange = Double.POSITIVE_INFINITY;
    boolean mayWaver = !likelihood.isLogConcave() && !likelihood.isScaleFree();
    Round nearest = new Round(0, cavity, newton.weights(), Double.POSITIVE_INFINITY);
    for (int round = 1; round <= equations.limits.maxIterations(); round++) {
      Precision digits =
          hasStalled
              ? Precision.DOUBLE
              : newton.precisionFor(Math.max(tolerance, 1e-3 * change), sites.precisions);
      boolean mayBeLast =
          digits == Precision.DOUBLE || newton.precisionFor(tolerance, sites.precisions) == digits;
      Factor factor = newton.refactor(sites.precisions, digits).orElseThrow(prior.process::stuck);
      double[] renewed = factor.cavityVariances();

      double[] position = logTotals(cavity);
      double[] target = logTotals(renewed);
      double[] residual = Vectors.of(n, i -> Math.min(REACH, target[i] - position[i]));
      change = Vectors.maxAbs(residual);
      equations.progress.update("Solving", equations.limits.progressAt(0.03 * change));

      if (change < (1 - GAIN) * nearest.change) {
        nearest = new Round(round, cavity, newton.weights(), change);
      } else if (mayWaver && change > stillness && round > nearest.number + PATIENCE) {
        return endAt(nearest, errors);
      }
      Sites before = sites;
      boolean settled = change <= stillness;
      cavity = settled ? renewed : cavityOf(anderson.next(position, residual));
      double reaction = Cavities.reaction(cavity, before.precisions, factor);
      sites = climb(cavity, Math.max(tolerance, 0.1 * Math.min(change, 1)));
      double errorLeft = contraction.errorLeft(residual, before.margins, sites.margins);
      double error = worthJudging ? Math.min(change, errorLeft) : change;
      errors.add(error);

      if (mayBeLast && (settled || error <= tolerance)) {
        if (equations.isLostInRounding(cavity, 1e-14)) {
          throw prior.process.stuck();
        }
        // The evidence is stationary in τ, so the factor's slightly older τ serves it well.
        sites = climb(cavity, Math.min(tolerance, 1e-2));
        Optional<Factor> last = Optional.of(factor).filter(own -> own.equals(newton.factor()));
        return new Cavities(
            cavity, sites, reaction, slopesAt(sites), errors.build().toArray(), last);
      }
      if (worthJudging
          && change > FAR * Math.max(tolerance, stillness / 10)
          && change < lastChange / 2) {
        Optional<UnaryOperator<double[]>> response = factor.response();
        for (int step = 0; step < CHEAP_ROUNDS && response.isPresent(); step++) {
          cavity = cavityOf(logTotals(response.get().apply(sites.precisions)));
          sites = climb(cavity, Math.max(tolerance, 0.01 * Math.min(change, 1)));
        }
      }
      hasStalled |= change < NEAR_ROUNDING * tolerance && change > (1 - GAIN) * lastChange;
      lastChange = change;
    }
    throw prior.process.outOfIterations(equations.limits);
  }

  /**
   * Under heavy tails, rows that contradict each other can take turns at being believed for ever.
   * Then the round that came nearest stands, with its error, of which the fit warns.
   */
  private Cavities endAt(Round nearest, DoubleStream.Builder errors) {
    newton.moveTo(nearest.weights);
    Sites sites = climb(nearest.cavity, Math.min(tolerance, 1e-2));
    Factor factor =
        newton
            .refactor(sites.precisions, newton.precisionFor(tolerance, sites.precisions))
            .orElseThrow(prior.process::stuck);
    double reaction = Cavities.reaction(nearest.cavity, sites.precisions, factor);
    return new Cavities(
        nearest.cavity,
        sites,
        reaction,
        slopesAt(sites),
        errors.add(nearest.change).build().toArray());
  }

  /** From the last factor, whichever of Newton's steps made it. */
  private Supplier<Slopes> slopesAt(Sites sites) {
    Factor factor = newton.factor();
    return () ->
        factor == null
            ? prior.slopes(newton.weights(), sites.stiffnesses)
            : factor.slopes(newton.weights(), null);
  }

  /** A first λ and a: from a sketch where there is one, otherwise the prior's. */
  private double[] begin() {
    // With flips there may be several solutions, and the size of the table should not pick one.
    Optional<Sketch> sketch =
        likelihood.isSmoothAndConcave() ? prior.sketch(equations.outcomes) : Optional.empty();
    sketch.ifPresent(guess -> newton.moveIfBetter(guess.weights(), guess.cavity()));
    return sketch.map(Sketch::cavity).orElse(prior.variances());
  }

  /** Keeps the sites of another fit, and gives λ for them under this prior. */
  private double[] resume(Solution.Start start) {
    Optional<Factor> factor =
        newton.refactor(
            start.precisions(), newton.precisionFor(Math.max(tolerance, 1e-3), start.precisions()));
    if (factor.isEmpty()) {
      return prior.variances();
    }
    newton.moveTo(factor.get().solve(start.shifts()));
    return cavityOf(logTotals(prior.finiteOrPrior(factor.get().cavityVariances())));
  }

  private Sites climb(double[] cavity, double accuracy) {
    return newton.solve(cavity, accuracy, STEPS_PER_ROUND).orElseThrow(prior.process::stuck);
  }

  /** ln(λ + v), the scale on which an error in λ moves a probability. */
  private double[] logTotals(double[] cavity) {
    double[] kept = Vectors.of(n, i -> Math.max(cavity[i], 1e-16 * prior.variances()[i]));
    return Vectors.of(n, i -> Math.log(kept[i] + (equations.noises[i] + Double.MIN_NORMAL)));
  }

  private double[] cavityOf(double[] logTotals) {
    double[] variances = prior.variances();
    return Vectors.of(
        n, i -> variances[i] == 0 ? 0 : Math.max(0, Math.exp(logTotals[i]) - equations.noises[i]));
  }
}
