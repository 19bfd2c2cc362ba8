package io.cavity.theory.replica;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.Notice;
import io.cavity.Require;
import io.cavity.theory.setting.LinearModel;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.optim.MaxEval;
import org.apache.commons.math3.optim.nonlinear.scalar.GoalType;
import org.apache.commons.math3.optim.univariate.BrentOptimizer;
import org.apache.commons.math3.optim.univariate.SearchInterval;
import org.apache.commons.math3.optim.univariate.UnivariateObjectiveFunction;

/** The replica-symmetric learning curve of a linear model, at α samples for each weight. */
public record LinearTheory(LinearModel model, SaddleSolver solver) {
  /** With a smaller fraction of its weights in use, a student counts as all zero. */
  private static final double EMPTY = 1e-16;

  private static final int LINE_POINTS = 100;

  public static LinearTheory of(LinearModel model) {
    return new LinearTheory(model, SaddleSolver.defaults());
  }

  public LinearSolution at(double alpha) {
    return curve(alpha).get(0);
  }

  /** One solution for each α, in the order given. */
  public List<LinearSolution> curve(double... alphas) {
    double least = leastAlpha();
    var empty = new LinearPenaltySide(new LinearOverlaps(0, 0, model.rho(), 0), 0, 0, 0);
    Map<Double, LinearSolution> found = new HashMap<>();
    for (double alpha : alphas) {
      Require.positive("{alpha}", alpha);
      requireMinimiser(alpha, least);
      var loss = LinearLossSide.of(model, alpha, empty.overlaps());
      if (LinearPenaltySide.of(model, loss).nonzero() < EMPTY) {
        found.put(alpha, solution(alpha, loss, empty, true, 0));
      }
    }
    var equations = new LinearEquations(model);
    double[] rest = Arrays.stream(alphas).filter(alpha -> !found.containsKey(alpha)).toArray();
    for (SaddlePoint first : solver.solve(equations, rest)) {
      double alpha = first.alpha();
      SaddlePoint point = first.converged() ? first : fromNeighbours(equations, alpha);
      LinearLossSide loss = equations.lossSide(alpha, point.values());
      var penalty = LinearPenaltySide.of(model, loss);
      found.put(alpha, solution(alpha, loss, penalty, point.converged(), point.iterations()));
    }
    return Arrays.stream(alphas).mapToObj(found::get).toList();
  }

  /** The solutions by rising α, with enough between them for a smooth line. */
  public List<LinearSolution> filledIn(List<LinearSolution> curve, boolean inRatio) {
    double low = curve.stream().mapToDouble(LinearSolution::alpha).min().orElseThrow();
    double high = curve.stream().mapToDouble(LinearSolution::alpha).max().orElseThrow();
    double[] between =
        IntStream.range(1, low < high ? LINE_POINTS : 1)
            .mapToDouble(i -> (double) i / LINE_POINTS)
            .map(t -> inRatio ? Math.pow(low, 1 - t) * Math.pow(high, t) : low + t * (high - low))
            .toArray();
    return Stream.concat(curve.stream(), curve(between).stream())
        .sorted(Comparator.comparingDouble(LinearSolution::alpha))
        .toList();
  }

  /** A second try, by continuation from either side. */
  private SaddlePoint fromNeighbours(LinearEquations equations, double alpha) {
    double above = Math.min(Double.MAX_VALUE, 2 * alpha);
    double below = Math.max(Double.MIN_VALUE, (alpha + leastAlpha()) / 2);
    return solver.solve(equations, new double[] {alpha, below, above}).get(0);
  }

  /**
   * The risk has one minimiser only above this α. It is 0 with a penalty. Without one it is 1 in
   * regression, and in classification it is where the samples cease to be separable.
   */
  public double leastAlpha() {
    if (model.lambda() > 0) {
      return 0;
    }
    if (!model.classifies()) {
      return 1;
    }
    return model.eta() == 0 ? Double.POSITIVE_INFINITY : 1 / leastViolation();
  }

  /**
   * The least E min(0, yω)² over students whose part across the teacher has length 1. For a student
   * at the angle θ to the noisy field, that average is q (θ − sin θ cos θ)/π.
   */
  private double leastViolation() {
    var violation = new UnivariateObjectiveFunction(logAlong -> violation(Math.exp(logAlong)));
    return new BrentOptimizer(1e-10, 1e-10)
        .optimize(violation, GoalType.MINIMIZE, new SearchInterval(-30, 100, 0), new MaxEval(1000))
        .getValue();
  }

  private double violation(double along) {
    double noise = model.eta() / (model.rho() + model.eta());
    double angle = Math.atan2(Math.sqrt(1 + noise * along * along), along * Math.sqrt(1 - noise));
    double wedge = angle < 1e-3 ? 2 * Math.pow(angle, 3) / 3 : angle - Math.sin(2 * angle) / 2;
    return (1 + along * along) * wedge / Math.PI;
  }

  private void requireMinimiser(double alpha, double least) {
    if (alpha > least) {
      return;
    }
    String cause = model.classifies() ? "the samples are separable" : "many students fit exactly";
    String bound = String.format(Locale.ROOT, "%.6g", least);
    String need = Double.isFinite(least) ? "every {alpha} above %s" : "{eta} above 0";
    throw new InputException(
        Code.CONFLICTING_SETTINGS,
        "{lambda 0} needs %s, or else %s and there is no one best student. Give a small {lambda}.",
        Notice.of(Code.BAD_VALUE, need, bound),
        cause);
  }

  private LinearSolution solution(
      double alpha, LinearLossSide loss, LinearPenaltySide penalty, boolean converged, int steps) {
    LinearOverlaps student = penalty.overlaps();
    double q = student.q(model.rho());
    double freeEnergy = new LinearEquations(model).freeEnergy(alpha, loss, penalty);
    double replicon = loss.squaredSlope() * penalty.squaredSlope();
    return new LinearSolution(
        alpha,
        student.m(),
        q,
        student.chi(),
        loss.mHat(),
        loss.qHat(),
        loss.chiHat(),
        model.classifies() ? errorRate(student, q) : student.distance() / 2,
        loss.trainLoss(),
        freeEnergy,
        penalty.nonzero(),
        replicon,
        converged && Double.isFinite(q + freeEnergy + replicon + loss.chiHat()),
        steps);
  }

  /**
   * arccos(m/√(q(ρ + η)))/π, in a form that is exact for small angles. An empty student guesses.
   */
  private double errorRate(LinearOverlaps student, double q) {
    double sine = Math.sqrt(model.rho() * student.across() + model.eta() * q);
    return q == 0 ? 0.5 : Math.atan2(sine, student.m()) / Math.PI;
  }
}
