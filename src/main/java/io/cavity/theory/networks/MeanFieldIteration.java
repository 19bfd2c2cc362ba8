package io.cavity.theory.networks;

import io.cavity.numerics.Anderson;
import io.cavity.numerics.Vectors;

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

  /** If not converged, the student is the one that came nearest. */
  record Fit(Student student, boolean converged, double leaveOneOutError) {}

  private final MeanField equations;
  private final VoteLikelihood likelihood;
  private final Damping damping = new Damping();
  private final int mostIterations;
  private Iterate best;
  private double least = Double.POSITIVE_INFINITY;
  private int iterations;

  MeanFieldIteration(MeanField equations, int mostIterations) {
    this.equations = equations;
    this.mostIterations = mostIterations;
    likelihood = equations.network().likelihood();
    best = equations.start();
  }

  Fit run() {
    Iterate current = damp(best, FIRST_SPELL);
    while (running()) {
      current = damp(extrapolate(current), DAMPED_SPELL);
    }
    Student student = new Student(equations.network(), best.weights(), best.covariance());
    return new Fit(student, least < TOLERANCE, equations.leaveOneOutError(best));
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
    double[] change = Vectors.minus(equations.sweep(iterate).flat(), iterate.flat());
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
