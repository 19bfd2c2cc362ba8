package io.cavity.theory.bayes;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.numerics.Vectors;
import io.cavity.theory.Quadrature;
import io.cavity.theory.bayes.CommitteeChannel.Averages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunctionLagrangeForm;

/**
 * The solutions with q_d above 0, stable or not. The branch folds back in α, but has one solution
 * at each angle θ = acos q_d. So it is solved at a few angles and interpolated, with the powers of
 * θ that hold as q_d → 1 taken out.
 */
final class SpecialisedBranch {
  /** Where the branch leaves the symmetric one. */
  static final double WIDEST = Math.PI / 2;

  private static final double[] KNOTS = Quadrature.chebyshevPoints(1e-7, WIDEST - 1e-7, 24);

  /** The lead is how much deeper Q is than q_d. */
  private record Knot(double lead, double alpha, Averages averages) {}

  private final List<Knot> knots = new ArrayList<>();

  SpecialisedBranch(CommitteeChannel channel) {
    double lead = 0;
    for (double angle : KNOTS) {
      Knot knot = solve(channel, Overlap.ofGibbsAngle(angle), lead);
      knots.add(knot);
      lead = knot.lead();
    }
  }

  double logAlpha(double angle) {
    return Math.log(interpolate(Knot::alpha, 1, angle)) - Math.log(angle);
  }

  /** The overlap Q = q_d + q_a along the mean of the units. */
  Overlap common(double angle) {
    return new Overlap(Overlap.ofGibbsAngle(angle).depth() + interpolate(Knot::lead, 0, angle));
  }

  /** The doubt and the errors fall in proportion to θ. The eigenvalues are not kept. */
  Averages averages(double angle) {
    return new Averages(
        Double.NaN,
        Double.NaN,
        angle * interpolate(knot -> knot.averages.doubt(), -1, angle),
        angle * interpolate(knot -> knot.averages.bayesError(), -1, angle),
        angle * interpolate(knot -> knot.averages.gibbsError(), -1, angle));
  }

  private double interpolate(ToDoubleFunction<Knot> figure, int power, double angle) {
    double[] values =
        Vectors.of(
            KNOTS.length, i -> figure.applyAsDouble(knots.get(i)) * Math.pow(KNOTS[i], power));
    return PolynomialFunctionLagrangeForm.evaluate(KNOTS, values, angle);
  }

  /** q̂ = q/(1 − q) for each eigenvalue: that of q_d gives α, and secant steps solve that of Q. */
  private static Knot solve(CommitteeChannel channel, Overlap contrast, double guess) {
    double lead = guess;
    double step = 0;
    double before = 0;
    for (int i = 0; i < 50; i++) {
      Overlap common = new Overlap(contrast.depth() + lead);
      Averages averages = channel.at(common, contrast, 1);
      double alpha = Math.expm1(contrast.depth()) / averages.contrast();
      double residual = Math.log1p(alpha * averages.common()) - common.depth();
      if (Math.abs(residual) < 1e-7) {
        return new Knot(lead, alpha, channel.at(common, contrast, 3));
      }
      step = i == 0 ? residual : step * residual / (before - residual);
      before = residual;
      lead += step;
    }
    throw new ConvergenceException(
        Code.NOT_CONVERGED,
        "The specialised branch did not converge at q_d = %s.",
        contrast.value());
  }
}
