package io.cavity.theory.bayes;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.ode.ContinuousOutputModel;
import org.apache.commons.math3.ode.FirstOrderDifferentialEquations;
import org.apache.commons.math3.ode.nonstiff.AdaptiveStepsizeIntegrator;

/** Solves for the overlap that α examples leave, in batch and online. */
final class Overlaps {
  private Overlaps() {}

  /** Solves q/(1 − q) = α K I(q) for the logarithm of the depth, which suits every α. */
  static Overlap batch(ToDoubleFunction<Overlap> logGain, double alpha, double deepest) {
    if (alpha == 0) {
      return new Overlap(0);
    }
    UnivariateFunction excess =
        logDepth -> {
          Overlap q = new Overlap(Math.exp(logDepth));
          double logOverlap = logDepth < -40 ? logDepth : Math.log(q.value());
          return logOverlap - Math.log(alpha) - logGain.applyAsDouble(q);
        };
    double shallowest = Math.min(0, Math.log(alpha) + logGain.applyAsDouble(new Overlap(0))) - 5;
    return new Overlap(Math.exp(root(excess, shallowest, Math.log(deepest))));
  }

  /**
   * Depths at any α up to the last, from the logarithms of their slopes in α. The integrator's time
   * is ln(1 + α).
   */
  static DoubleFunction<double[]> pathOfLogs(
      UnaryOperator<double[]> logRates,
      double[] start,
      double lastAlpha,
      AdaptiveStepsizeIntegrator integrator) {
    FirstOrderDifferentialEquations growth =
        new FirstOrderDifferentialEquations() {
          @Override
          public int getDimension() {
            return start.length;
          }

          @Override
          public void computeDerivatives(double time, double[] depths, double[] rates) {
            double[] logs = logRates.apply(depths);
            Arrays.setAll(rates, i -> Math.exp(time + logs[i]));
          }
        };
    ContinuousOutputModel path = new ContinuousOutputModel();
    integrator.setInitialStepSize(1e-3);
    integrator.addStepHandler(path);
    integrator.integrate(growth, 0, start, 1 + Math.log1p(lastAlpha), new double[start.length]);
    return alpha -> {
      path.setInterpolatedTime(Math.log1p(alpha));
      return path.getInterpolatedState().clone();
    };
  }

  /** The zero between two points where the function has opposite signs. */
  static double root(UnivariateFunction function, double from, double to) {
    return new BrentSolver(1e-15, 1e-13, 0).solve(10_000, function, from, to);
  }
}
