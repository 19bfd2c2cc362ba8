package io.cavity.theory.bayes;

import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.ode.nonstiff.DormandPrince853Integrator;

/** All that a learning curve needs to know of a network whose units share one overlap. */
interface Channel {
  /** Deeper than any machine gets in batch at the largest α that a double holds. */
  double DEEPEST = 4000;

  /** The logarithm of (1 − q) K I(q), which is how fast random examples lower ln(1 − q). */
  double logGain(Overlap q);

  double bayesError(Overlap q);

  double gibbsError(Overlap q);

  default CurvePoint batch(double alpha) {
    return point(alpha, Overlaps.batch(this::logGain, alpha, DEEPEST));
  }

  /** Integrates dq/dα = K (1 − q)² I(q), as the depth, up to the last α. */
  default DoubleFunction<CurvePoint> online(double lastAlpha) {
    UnaryOperator<double[]> rate = at -> new double[] {logGain(new Overlap(Math.max(0, at[0])))};
    var integrator = new DormandPrince853Integrator(0, 0.5, 1e-50, 1e-12);
    DoubleFunction<double[]> path = Overlaps.pathOfLogs(rate, new double[1], lastAlpha, integrator);
    // Near 0 the tangent is closer than the interpolation's rounding.
    return alpha -> alpha < 1e-9 ? query(alpha) : point(alpha, new Overlap(path.apply(alpha)[0]));
  }

  /** With every field at zero, an example teaches as much as the first one did, at every q. */
  default CurvePoint query(double alpha) {
    return point(alpha, new Overlap(alpha * Math.exp(logGain(new Overlap(0)))));
  }

  private CurvePoint point(double alpha, Overlap q) {
    return new CurvePoint(alpha, q.value(), bayesError(q), gibbsError(q), 0);
  }
}
