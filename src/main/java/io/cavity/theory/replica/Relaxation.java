package io.cavity.theory.replica;

import io.cavity.numerics.Vectors;
import java.util.Optional;

/**
 * One start at one α. Damped steps find the basin, the damping rising when steps reverse or leave
 * the domain. Newton's method then finishes, since near a transition the steps alone would crawl,
 * and the length of its step says how far the fixed point still is.
 */
final class Relaxation {
  /** Newton's method is tried once the residual is below this, and again at each halving. */
  private static final double NEAR = 2e-3;

  private static final int NEWTON_STEPS = 40;
  private static final int HALVINGS = 6;

  /** After this many damped steps it is tried whatever the residual. */
  private static final int PATIENCE = 200;

  private static final double DIFFERENCE = 1e-6;

  private final double tolerance;
  private final int maxIterations;
  private final Equations equations;
  private final double alpha;
  private int iterations;

  /** A point, with step(x) − x in units of each parameter's size. */
  private record Point(double[] x, double[] move) {
    double residual() {
      double largest = Vectors.maxAbs(move);
      return Double.isNaN(largest) ? Double.POSITIVE_INFINITY : largest;
    }

    double[] plus(double share, double[] step) {
      return Vectors.of(x.length, i -> x[i] + share * step[i] * unit(x[i]));
    }
  }

  Relaxation(double tolerance, int maxIterations, Equations equations, double alpha) {
    this.tolerance = tolerance;
    this.maxIterations = maxIterations;
    this.equations = equations;
    this.alpha = alpha;
  }

  SaddlePoint run(double[] start) {
    Point point = at(start.clone());
    Point best = point;
    double share = 0.3;
    double near = NEAR;
    double earlier = Double.POSITIVE_INFINITY;
    for (int steps = 1; hasBudget(1) && Double.isFinite(point.residual()) && share > 0; steps++) {
      if (point.residual() <= near || steps % PATIENCE == 0) {
        Optional<Point> solution = finish(point);
        if (solution.isPresent()) {
          return result(solution.get(), true);
        }
        if (steps % PATIENCE == 0) {
          point = point.residual() > earlier / 2 ? glide(point) : point;
          earlier = point.residual();
        }
        if (point.residual() == 0 || !hasBudget(1)) {
          break;
        }
        near = Math.min(near, point.residual() / 2);
      }
      Point next = at(point.plus(Math.min(share, 1 / point.residual()), point.move));
      if (!Double.isFinite(next.residual())) {
        share = share > 1e-12 ? share / 4 : 0;
        continue;
      }
      share = Vectors.dot(point.move, next.move) < 0 ? share / 2 : Math.min(0.7, 1.1 * share);
      point = next;
      best = point.residual() < best.residual() ? point : best;
    }
    return result(best, false);
  }

  /** Ever longer implicit steps, which follow the damped ones down a slow valley. */
  private Point glide(Point from) {
    Point point = from;
    double time = 1;
    for (int step = 0; step < NEWTON_STEPS && hasBudget(point.x.length + 1); step++) {
      Optional<Jacobian> jacobian = jacobian(point);
      if (jacobian.isEmpty() || point.residual() <= tolerance) {
        break;
      }
      Point here = point;
      Optional<Point> next =
          jacobian.get().implicitStep(here.move, time).map(s -> at(here.plus(1, s)));
      boolean taken = next.isPresent() && Double.isFinite(next.get().residual());
      point = taken ? next.get() : point;
      time *= taken ? 3 : 0.25;
    }
    return point;
  }

  /** Newton's method. Empty unless it comes within the tolerance of a fixed point. */
  private Optional<Point> finish(Point from) {
    Point point = from;
    Optional<Jacobian> kept = Optional.empty();
    for (int step = 0; step < NEWTON_STEPS && hasBudget(point.x.length + 1); step++) {
      Optional<Jacobian> jacobian = kept.isPresent() ? kept : jacobian(point);
      if (jacobian.isEmpty()) {
        break;
      }
      if (Math.max(point.residual(), jacobian.get().distance(point.move)) <= tolerance) {
        Point last = at(point.plus(-1, jacobian.get().solve(point.move)));
        return Optional.of(last.residual() < point.residual() ? last : point);
      }
      Optional<Point> next = nearer(point, jacobian.get());
      if (next.isEmpty() && kept.isEmpty()) {
        break;
      }
      double before = jacobian.get().distance(point.move);
      point = next.orElse(point);
      kept = jacobian.get().distance(point.move) < 0.1 * before ? jacobian : Optional.empty();
    }
    return Optional.empty();
  }

  /**
   * Newton's step, halved until the next one would be shorter. The residual would be a poor judge,
   * since it hardly sees the slow directions.
   */
  private Optional<Point> nearer(Point point, Jacobian jacobian) {
    double[] newton = jacobian.solve(point.move);
    double length = Vectors.maxAbs(newton);
    double share = Math.min(1, 1 / length);
    for (int tries = 0; tries < HALVINGS && hasBudget(1); tries++, share /= 2) {
      Point next = at(point.plus(-share, newton));
      if (Double.isFinite(next.residual())
          && Vectors.maxAbs(jacobian.solve(next.move)) < (1 - share / 4) * length) {
        return Optional.of(next);
      }
    }
    return Optional.empty();
  }

  /** By differences, taken backwards at the edge of the domain. */
  private Optional<Jacobian> jacobian(Point point) {
    double[][] columns = new double[point.x.length][];
    for (int j = 0; j < columns.length; j++) {
      columns[j] = slope(point, j, DIFFERENCE);
      if (!isFinite(columns[j]) && hasBudget(columns.length - j + 1)) {
        columns[j] = slope(point, j, -DIFFERENCE);
      }
      if (!isFinite(columns[j])) {
        return Optional.empty();
      }
    }
    return Optional.of(new Jacobian(columns));
  }

  /** In the units of the point itself, or a growing x would seem to shrink the residual. */
  private double[] slope(Point point, int j, double difference) {
    double[] x = point.x.clone();
    x[j] += difference * unit(x[j]);
    double[] move = at(x).move;
    return Vectors.of(
        x.length, i -> (move[i] * unit(x[i]) / unit(point.x[i]) - point.move[i]) / difference);
  }

  private static boolean isFinite(double[] values) {
    return Double.isFinite(Vectors.maxAbs(values));
  }

  private boolean hasBudget(int evaluations) {
    return iterations + evaluations <= maxIterations;
  }

  private Point at(double[] x) {
    iterations++;
    requireLength(x, "a start");
    double[] next = equations.step(alpha, x.clone());
    requireLength(next, "a step");
    return new Point(x, Vectors.of(x.length, i -> (next[i] - x[i]) / unit(x[i])));
  }

  private void requireLength(double[] values, String source) {
    if (values.length != equations.names().size()) {
      throw new IllegalArgumentException(
          "Expected values for %s, but %s has %s"
              .formatted(equations.names(), source, values.length));
    }
  }

  private static double unit(double value) {
    return Math.max(1, Math.abs(value));
  }

  private SaddlePoint result(Point point, boolean settled) {
    double freeEnergy = equations.freeEnergy(alpha, point.x.clone());
    boolean converged = settled && Double.isFinite(freeEnergy);
    return new SaddlePoint(
        alpha, equations.names(), point.x, freeEnergy, converged, iterations, point.residual());
  }
}
