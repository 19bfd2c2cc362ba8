package io.cavity.numerics;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Minimisation inside a box by limited-memory BFGS. It is made for costly functions of logarithms:
 * steps are capped, a point may have no value, and it stops on the gain that is left.
 *
 * @param low the least value of each coordinate
 * @param high the greatest
 * @param curvatures a guess at the second derivative in each coordinate
 * @param maxStep the furthest that one step moves any coordinate
 * @param tolerance a gain in the value that is too small to matter
 */
public record Lbfgs(
    double[] low,
    double[] high,
    double[] curvatures,
    double maxStep,
    double tolerance,
    int maxSteps) {
  private static final int MEMORY = 30;
  private static final int MAX_BACKTRACKS = 8;

  /** A function to minimise. */
  @FunctionalInterface
  public interface Objective {
    /** Empty where the function has no value. */
    Optional<Point> at(double[] x);
  }

  /** A point with its value. The gradient is asked for once, and only if the point is accepted. */
  public record Point(double[] x, double value, Supplier<double[]> gradient) {}

  /** Why the search ended. */
  public enum Ending {
    /** No gain above the tolerance is left. */
    CONVERGED,
    /** The way down leads to points that have no value. */
    BLOCKED,
    OUT_OF_STEPS
  }

  /** The best point found. */
  public record Minimum(double[] x, double value, double[] gradient, Ending ending) {}

  /** One step s, and the change y of the gradient over it. */
  private record Pair(double[] s, double[] y) {}

  /** For coordinates that are free, and whitened so that each has a curvature of about 1. */
  public static Lbfgs unbounded(int size, double maxStep, double tolerance, int maxSteps) {
    double[] far = Vectors.of(size, j -> Double.POSITIVE_INFINITY);
    return new Lbfgs(
        Vectors.times(-1, far), far, Vectors.of(size, j -> 1), maxStep, tolerance, maxSteps);
  }

  public Minimum minimise(Objective objective, Point start) {
    Deque<Pair> pairs = new ArrayDeque<>();
    Point here = start;
    double[] gradient = here.gradient.get();
    double lastGain = Double.POSITIVE_INFINITY;
    for (int step = 0; step < maxSteps; step++) {
      double[] free = withinBox(here.x, Vectors.times(-1, gradient));
      double[] direction = direction(here.x, free, pairs);
      double promise = -0.5 * Vectors.dot(gradient, direction);
      if (promise <= 0.01 * tolerance || (promise <= tolerance && lastGain <= 10 * tolerance)) {
        return new Minimum(here.x, here.value, gradient, Ending.CONVERGED);
      }
      Search search = search(objective, here, gradient, direction);
      if (search.found.isEmpty()) {
        if (pairs.isEmpty() || promise <= 10 * tolerance) {
          Ending ending = search.blocked ? Ending.BLOCKED : Ending.CONVERGED;
          return new Minimum(here.x, here.value, gradient, ending);
        }
        pairs.clear();
        continue;
      }
      Point next = search.found.get();
      double[] nextGradient = next.gradient.get();
      remember(pairs, Vectors.minus(next.x, here.x), Vectors.minus(nextGradient, gradient));
      lastGain = here.value - next.value;
      here = next;
      gradient = nextGradient;
      if (search.blocked && lastGain <= 10 * tolerance) {
        return new Minimum(here.x, here.value, gradient, Ending.BLOCKED);
      }
    }
    return new Minimum(here.x, here.value, gradient, Ending.OUT_OF_STEPS);
  }

  /** The quasi-Newton step in the coordinates that no bound holds. */
  private double[] direction(double[] x, double[] downhill, Deque<Pair> pairs) {
    double[] step = inverseHessianTimes(downhill, pairs);
    double[] direction = withinBox(x, Vectors.of(x.length, i -> downhill[i] == 0 ? 0 : step[i]));
    return Vectors.dot(direction, downhill) > 0 ? direction : guessedStep(downhill, 1);
  }

  private double[] withinBox(double[] x, double[] direction) {
    return Vectors.of(
        x.length, i -> (direction[i] < 0 ? x[i] <= low[i] : x[i] >= high[i]) ? 0 : direction[i]);
  }

  private double[] inverseHessianTimes(double[] vector, Deque<Pair> pairs) {

    double[] q = vector;
    Deque<Double> alphas = new ArrayDeque<>();
    for (Pair pair : pairs) {
      alphas.push(Vectors.dot(pair.s, q) / Vectors.dot(pair.s, pair.y));
      q = Vectors.plus(q, -alphas.getFirst(), pair.y);
    }
    q = guessedStep(q, pairs.isEmpty() ? 1 : flatness(pairs.getFirst()));
    for (Iterator<Pair> oldestFirst = pairs.descendingIterator(); oldestFirst.hasNext(); ) {
      Pair pair = oldestFirst.next();
      double beta = Vectors.dot(pair.y, q) / Vectors.dot(pair.s, pair.y);
      q = Vectors.plus(q, alphas.pop() - beta, pair.s);
    }
    return q;
  }

  private double[] guessedStep(double[] downhill, double flatness) {
    return Vectors.of(downhill.length, i -> flatness * downhill[i] / curvatures[i]);
  }

  /** How many times flatter than guessed the function proved along a step. */
  private double flatness(Pair pair) {
    return Vectors.sum(pair.s.length, i -> curvatures[i] * pair.s[i] * pair.s[i])
        / Vectors.dot(pair.s, pair.y);
  }

  /**
   * Where the function curves downwards, a slight upward curve is kept, so the next step is long.
   */
  private static void remember(Deque<Pair> pairs, double[] s, double[] y) {
    double length = Vectors.dot(s, s);
    double curvature = Vectors.dot(s, y) / length;
    double least = 1e-2 * Math.sqrt(Vectors.dot(y, y) / length) + 1e-12;
    pairs.addFirst(new Pair(s, curvature < least ? Vectors.plus(y, least - curvature, s) : y));
    if (pairs.size() > MEMORY) {
      pairs.removeLast();
    }
  }

  private record Search(Optional<Point> found, boolean blocked) {}

  /** Backtracks along a parabola until the value falls enough. */
  private Search search(Objective objective, Point here, double[] gradient, double[] direction) {
    double t = Math.min(1, maxStep / Vectors.maxAbs(direction));
    boolean blocked = false;
    for (int tries = 0; tries < MAX_BACKTRACKS; tries++) {
      double[] unbounded = Vectors.plus(here.x, t, direction);
      double[] x = Vectors.of(low.length, i -> Vectors.clamp(unbounded[i], low[i], high[i]));
      double slope = Vectors.dot(gradient, Vectors.minus(x, here.x));
      Optional<Point> trial = objective.at(x);
      if (trial.isEmpty()) {
        blocked = true;
        t *= 0.3;
        continue;
      }
      double rise = trial.get().value - here.value;
      if (rise < Math.min(0, 1e-4 * slope)) {
        return new Search(trial, blocked);
      }
      if (Math.abs(slope) < 0.1 * tolerance) {
        break;
      }
      t *= Vectors.clamp(-0.5 * slope / (rise - slope), 0.1, 0.5);
    }
    return new Search(Optional.empty(), blocked);
  }
}
