package io.cavity.theory.replica;

import io.cavity.theory.setting.LinearModel;
import java.util.List;

/**
 * The loss side, then the penalty side. The unknowns are logarithms, since they range over many
 * decades and must stay positive. Regression needs only two, as m and q enter through ρ − 2m + q.
 */
record LinearEquations(LinearModel model) implements Equations {
  /** Far beyond this, q̂² underflows and rounding makes false fixed points. */
  private static final double LARGEST_CHI = 1e100;

  @Override
  public List<String> names() {
    if (model.classifies()) {
      return List.of("ln chi", "ln m", "ln across");
    }
    return recoversTeacher() ? List.of("ln chi") : List.of("ln chi", "ln distance");
  }

  /** One is enough, since the risk is convex. */
  @Override
  public List<double[]> starts(double alpha) {
    double rho = model.rho();
    return List.of(unknowns(new LinearOverlaps(0.3 * Math.sqrt(rho), 1, rho, 1 / (1 + alpha))));
  }

  @Override
  public double[] step(double alpha, double[] x) {
    return unknowns(LinearPenaltySide.of(model, lossSide(alpha, x)).overlaps());
  }

  @Override
  public double freeEnergy(double alpha, double[] x) {
    LinearLossSide loss = lossSide(alpha, x);
    return freeEnergy(alpha, loss, LinearPenaltySide.of(model, loss));
  }

  /** F = α E ℓ + λ E g. */
  double freeEnergy(double alpha, LinearLossSide loss, LinearPenaltySide penalty) {
    return alpha * loss.trainLoss() + model.lambda() * penalty.penalty();
  }

  LinearLossSide lossSide(double alpha, double[] x) {
    double chi = Math.exp(x[0]);
    LinearOverlaps student =
        model.classifies()
            ? new LinearOverlaps(Math.exp(x[1]), Math.exp(x[2]), Double.NaN, chi)
            : new LinearOverlaps(Double.NaN, Double.NaN, x.length > 1 ? Math.exp(x[1]) : 0, chi);
    return LinearLossSide.of(model, alpha, student);
  }

  private double[] unknowns(LinearOverlaps student) {
    double chi = student.chi() <= LARGEST_CHI ? Math.log(student.chi()) : Double.NaN;
    if (model.classifies()) {
      return new double[] {chi, Math.log(student.m()), Math.log(student.across())};
    }
    return recoversTeacher()
        ? new double[] {chi}
        : new double[] {chi, Math.log(student.distance())};
  }

  /** Least squares without noise: the distance is 0, and has no logarithm. */
  private boolean recoversTeacher() {
    return model.lambda() == 0 && model.eta() == 0;
  }
}
