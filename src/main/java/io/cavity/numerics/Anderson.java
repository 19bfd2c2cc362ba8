package io.cavity.numerics;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Anderson extrapolation of a fixed-point iteration x ← f(x): the next point combines the last few
 * so as to make the residual f(x) − x least. When the residual grows instead, the history is
 * dropped and the steps are damped.
 */
public final class Anderson {
  private static final int MEMORY = 6;
  private static final double LEAST_DAMPING = 0.2;

  /**
   * After this many rounds without progress, only plain damped steps are taken until some comes.
   */
  private static final int PATIENCE = 12;

  /** A point with its residual, which may be of another length. */
  public record Point(double[] x, double[] residual) {
    Point plus(double t, Point other) {
      return new Point(Vectors.plus(x, t, other.x), Vectors.plus(residual, t, other.residual));
    }

    double size() {
      return Math.sqrt(Vectors.dot(residual, residual));
    }

    /** Subtracts the multiple of {@code direction} that leaves the least residual. */
    Point without(Point direction) {
      double length = Vectors.dot(direction.residual, direction.residual);
      return plus(-Vectors.dot(residual, direction.residual) / length, direction);
    }
  }

  private final Deque<Point> history = new ArrayDeque<>();
  private final double reach;
  private double damping = 1;
  private double least = Double.POSITIVE_INFINITY;
  private int idleRounds;

  /** Extrapolation moves no coordinate further than {@code reach} from the plain step. */
  public Anderson(double reach) {
    this.reach = reach;
  }

  /** The point to try after x, whose residual f(x) − x is given. */
  public double[] next(double[] x, double[] residual) {
    Point current = new Point(x, residual);
    if (!history.isEmpty() && current.size() > 1.5 * history.getFirst().size()) {
      history.clear();
      damping = Math.max(LEAST_DAMPING, 0.7 * damping);
    }
    if (current.size() < 0.7 * least) {
      least = current.size();
      idleRounds = 0;
    } else if (++idleRounds > PATIENCE) {
      history.clear();
      damping = LEAST_DAMPING;
    }
    Point best = mix(current, history);
    history.addFirst(current);
    if (history.size() > MEMORY) {
      history.removeLast();
    }
    double[] plain = Vectors.plus(x, damping, residual);
    double[] leap = Vectors.minus(Vectors.plus(best.x, damping, best.residual), plain);
    return Vectors.plus(plain, Math.min(1, reach / Vectors.maxAbs(leap)), leap);
  }

  /**
   * The affine mixture of points whose residual is least, by Gram–Schmidt on their differences,
   * newest first. Those that add nothing are passed over.
   */
  public static Point mix(Point current, Iterable<Point> history) {
    Point best = current;
    List<Point> basis = new ArrayList<>();
    for (Point earlier : history) {
      Point difference = current.plus(-1, earlier);
      double size = difference.size();
      for (Point direction : basis) {
        difference = difference.without(direction);
      }
      if (difference.size() > 1e-4 * size) {
        basis.add(difference);
        best = best.without(difference);
      }
    }
    return best;
  }
}
