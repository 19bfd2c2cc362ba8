package io.cavity.inference.sparse;

import io.cavity.inference.GaussianProcess;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Anderson;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * The search for one field's fixed point, a sweep at a time. The objective is the rows' gains less
 * the divergence from the prior, and at its maximum it is TAP's log evidence. A sweep's target is
 * Newton's step for μ and the natural gradient's for A. Anderson's method combines the last few
 * targets; a trial that lowers the objective is replaced by a plain step, which is halved until it
 * does not.
 */
final class Ascent {
  private static final int MEMORY = 6;
  private static final double SHORTEST = 1e-12;

  /**
   * A point that a sweep has judged, and found no worse than the one before.
   *
   * @param floor the least objective that the next may have. Where a τ is kept above its true
   *     value, the fixed point is not quite the maximum, so a step towards it may lose a little.
   */
  private record Judged(double[] natural, double objective, double floor, Anderson.Point step) {}

  private final Algebra algebra;
  private final double tolerance;
  private final GaussianProcess process;
  private final int size;
  private final List<Anderson.Point> history = new ArrayList<>();
  private final DoubleStream.Builder errors = DoubleStream.builder();
  private @Nullable Judged accepted;
  private GaussianWeights trial;
  private double share = 1;
  private double error = 1;
  private boolean done;

  /** A start that is no Gaussian is replaced by the prior. */
  Ascent(SparseEquations equations, double[] start) {
    process = equations.process();
    algebra = process.algebra();
    tolerance = equations.limits().tolerance();
    size = equations.basis().size();
    trial =
        GaussianWeights.of(algebra, start, size)
            .or(() -> GaussianWeights.of(algebra, new double[start.length], size))
            .orElseThrow();
  }

  /** What the next sweep is to judge, and at the end the solution. */
  GaussianWeights trial() {
    return trial;
  }

  boolean isDone() {
    return done;
  }

  /** The length of the last step, in posterior standard deviations. */
  double error() {
    return error;
  }

  double objective() {
    return accepted == null ? Double.NaN : accepted.objective;
  }

  /** Once, at the end. */
  double[] errors() {
    return errors.build().toArray();
  }

  void judge(Sweep.Totals totals) {
    double objective = totals.gain() - trial.divergence();
    Judged before = accepted;
    if (before != null && !(objective >= before.floor)) {
      errors.add(error);
      retreat(before);
      return;
    }
    Anderson.Point step = trial.step(algebra, totals.sums());
    error = Math.sqrt(Vectors.dot(step.residual(), step.residual()));
    errors.add(error);
    done = error <= tolerance;
    if (error < 0.1 && process.likelihood().isStrict() && totals.contradicted() > 0) {
      throw process.inseparable();
    }
    if (!Double.isFinite(objective + error) || (done && totals.capped() > 0)) {
      throw process.stuck();
    }
    double slack = 1e-9 * (1 + Math.abs(objective)) + totals.ignored() * Math.min(1, error);
    Judged point = new Judged(trial.natural(), objective, objective - slack, step);
    accepted = point;
    if (done) {
      history.clear();
      return;
    }
    history.add(0, step);
    history.subList(Math.min(MEMORY, history.size()), history.size()).clear();
    share = Math.min(1, 2 * share);
    double[] target =
        history.size() > 1 && share == 1
            ? Anderson.mix(step, history.subList(1, history.size())).x()
            : along(point);
    GaussianWeights.of(algebra, target, size)
        .ifPresentOrElse(next -> trial = next, () -> retreat(point));
  }

  private void retreat(Judged from) {
    Optional<GaussianWeights> next = Optional.empty();
    while (next.isEmpty()) {
      share = history.size() > 1 && share == 1 ? 1 : share / 3;
      history.subList(1, history.size()).clear();
      if (share < SHORTEST) {
        throw process.stuck();
      }
      next = GaussianWeights.of(algebra, along(from), size);
    }
    trial = next.get();
  }

  private double[] along(Judged point) {
    return Vectors.plus(point.natural, share, Vectors.minus(point.step.x(), point.natural));
  }
}
