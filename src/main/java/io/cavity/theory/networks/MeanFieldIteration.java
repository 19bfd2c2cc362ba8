package io.cavity.theory.networks;

import io.cavity.numerics.Anderson;
import io.cavity.numerics.Vectors;
import java.util.function.UnaryOperator;

/**
 * Solves the mean field equations. Damped steps come first, because they leave an unstable solution
 * such as unspecialised units. Where they crawl or circle, spells of extrapolation take turns with
 * them.
 */
final class MeanFieldIteration {

  private static final int FIRST_SPELL = 150;
  private static final int DAMPED_SPELL = 20;
  private static final int EXTRAPOLATED_SPELL = 60;
  private static final double REACH = 0.1;

  /** On the change in one step, in standard deviations of the posterior. */
  private static final double TOLERANCE = 1e-5;

  /** If not converged, the iterate is the one that came nearest. */
  record Solution(Iterate iterate, boolean converged, int iterations) {}

  private final VoteLikelihood likelihood;
  private final UnaryOperator<Iterate> sweep;
  private final Damping damping = new Damping();
  private final int mostIterations;
  private Iterate best;
  private double least = Double.POSITIVE_INFINITY;
  private int iterations;

  private MeanFieldIteration(
      VoteLikelihood likelihood, UnaryOperator<Iterate> sweep, Iterate start, int mostIterations) {
    this.likelihood = likelihood;
    this.sweep = sweep;
    this.best = start;
    this.mostIterations = mostIterations;
  }

  static Solution solve(
      VoteLikelihood likelihood, UnaryOperator<Iterate> sweep, Iterate start, int mostIterations) {
    MeanFieldIteration search = new MeanFieldIteration(likelihood, sweep, start, mostIterations);
    Iterate current = search.damp(start, FIRST_SPELL);
    while (search.running()) {
      current = search.damp(search.extrapolate(current), DAMPED_SPELL);
    }
    return new Solution(search.best, search.least < TOLERANCE, search.iterations);
  }

  private boolean running() {
    return least >= TOLERANCE && iterations < mostIterations;
  }

  private Iterate damp(Iterate start, int steps) {
    Iterate current = start;
    for (int i = 0; i < steps && running(); i++) {
      double[] change = change(current);
      if (!Double.isFinite(Vectors.maxAbs(change))) {
        return best;
      }
      double step = damping.next(over(change, current.scales(likelihood)));
      current = current.with(Vectors.plus(current.flat(), step, change));
    }
    return current;
  }

  private Iterate extrapolate(Iterate start) {
    Anderson anderson = new Anderson(REACH);
    double[] scales = start.scales(likelihood);
    Iterate current = start;
    for (int i = 0; i < EXTRAPOLATED_SPELL && running(); i++) {
      double[] change = change(current);
      if (!Double.isFinite(Vectors.maxAbs(change))) {
        return start;
      }
      double[] next = anderson.next(over(current.flat(), scales), over(change, scales));
      current = current.with(Vectors.of(next.length, j -> next[j] * scales[j]));
    }
    return current;
  }

  /** The full step from an iterate, which is remembered if it is the best so far. */
  private double[] change(Iterate iterate) {
    iterations++;
    double[] change = Vectors.minus(sweep.apply(iterate).flat(), iterate.flat());
    double[] scaled = over(change, iterate.scales(likelihood));
    double size = Math.sqrt(Vectors.dot(scaled, scaled) / iterate.weights().length);
    if (size < least) {
      least = size;
      best = iterate;
    }
    return change;
  }

  private static double[] over(double[] values, double[] scales) {
    return Vectors.of(values.length, i -> values[i] / scales[i]);
  }
}
