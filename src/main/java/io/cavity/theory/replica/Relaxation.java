package io.cavity.theory.replica;

import io.cavity.numerics.Vectors;
import java.util.Optional;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;

/**
 * One start at one α. Damped steps find the basin, the damping rising when steps reverse or leave
 * the domain. Newton's method then finishes, since near a transition the steps alone would crawl,
 * and the length of its step says how far the fixed point still is.
 */
final class Relaxation {
  /** Newton's method is tried once the residual is below this, and again at each halving. */
  private static final double NEAR = 2e-3;

  private static final int NEWTON_STEPS = 12;

  /** After this many damped steps it is tried whatever the residual. */
  private static final int PATIENCE = 200;

  private static final double DIFFERENCE = 1e-6;

  private final SaddleSolver limits;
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

  Relaxation(SaddleSolver limits, Equations equations, double alpha) {
    this.limits = limits;
    this.equations = equations;
    this.alpha = alpha;
  }

  SaddlePoint run(double[] start) {
    Point point = at(start);
    Point best = point;
    double share = 0.3;
    double near = NEAR;
    for (int steps = 1;
        hasBudget(1) && Double.isFinite(point.residual()) && share > 1e-12;
        steps++) {
      if (point.residual() <= near || steps % PATIENCE == 0) {
        Optional<Point> solution = finish(point);
        if (solution.isPresent()) {
          return result(solution.get(), true);
        }
        near = Math.min(near, point.residual() / 2);
      }
      Point next = at(point.plus(share, point.move));
      if (!Double.isFinite(next.residual())) {
        share /= 4;
        continue;
      }
      share = Vectors.dot(point.move, next.move) < 0 ? share / 2 : Math.min(0.7, 1.1 * share);
      point = next;
      best = point.residual() < best.residual() ? point : best;
    }
    return result(best, false);
  }

  /** Empty unless each step is shorter than the one before, down to the tolerance. */
  private Optional<Point> finish(Point from) {
    Point point = from;
    double last = Double.POSITIVE_INFINITY;
    Optional<RealMatrix> inverse = Optional.empty();
    for (int step = 0; step < NEWTON_STEPS && hasBudget(point.x.length + 1); step++) {
      inverse = inverse.isPresent() ? inverse : inverseJacobian(point);
      if (inverse.isEmpty()) {
        break;
      }
      double[] newton = inverse.get().operate(new ArrayRealVector(point.move)).toArray();
      double length = Vectors.maxAbs(newton);
      Point next = at(point.plus(-1, newton));
      if (Math.max(length, Math.min(point.residual(), next.residual())) <= limits.tolerance()) {
        return Optional.of(next.residual() < point.residual() ? next : point);
      }
      if (!(length < last) || !Double.isFinite(next.residual())) {
        break;
      }
      inverse = length < 0.1 * last ? inverse : Optional.empty();
      last = length;
      point = next;
    }
    return Optional.empty();
  }

  /** By differences. A symmetry of the equations makes it singular, so it is a pseudo-inverse. */
  private Optional<RealMatrix> inverseJacobian(Point point) {
    int n = point.x.length;
    RealMatrix jacobian = MatrixUtils.createRealMatrix(n, n);
    for (int j = 0; j < n; j++) {
      double[] x = point.x.clone();
      x[j] += DIFFERENCE * unit(x[j]);
      Point moved = at(x);
      if (!Double.isFinite(moved.residual())) {
        return Optional.empty();
      }
      jacobian.setColumn(j, Vectors.times(1 / DIFFERENCE, Vectors.minus(moved.move, point.move)));
    }
    return Optional.of(new SingularValueDecomposition(jacobian).getSolver().getInverse());
  }

  private boolean hasBudget(int evaluations) {
    return iterations + evaluations <= limits.maxIterations();
  }

  private Point at(double[] x) {
    iterations++;
    double[] next = equations.step(alpha, x.clone());
    if (next.length != x.length || x.length != equations.names().size()) {
      throw new IllegalArgumentException(
          "Expected %s values for %s, found %s in and %s out"
              .formatted(equations.names().size(), equations.names(), x.length, next.length));
    }
    return new Point(x, Vectors.of(x.length, i -> (next[i] - x[i]) / unit(x[i])));
  }

  private static double unit(double value) {
    return Math.max(1, Math.abs(value));
  }

  private SaddlePoint result(Point point, boolean settled) {
    double freeEnergy = equations.freeEnergy(alpha, point.x.clone());
    return new SaddlePoint(
        alpha,
        equations.names(),
        point.x,
        freeEnergy,
        settled && Double.isFinite(freeEnergy),
        iterations,
        point.residual());
  }
}
