package io.cavity.theory.replica;

import io.cavity.numerics.Normal;
import io.cavity.theory.Quadrature;
import io.cavity.theory.setting.LinearModel;

/**
 * Averages over one sample, which pulls with the force f = (prox(ω) − ω)/χ on its field ω.
 *
 * @param qHat q̂ = −α E f′
 * @param chiHat χ̂ = α E f²
 * @param squaredSlope α E f′²
 * @param trainLoss E ℓ(y, prox(ω))
 */
record LinearLossSide(
    double mHat, double qHat, double chiHat, double squaredSlope, double trainLoss) {
  /** A student this small has fields that no loss can tell from zero. */
  private static final double LEAST_Q = 1e-200;

  static LinearLossSide of(LinearModel model, double alpha, LinearOverlaps student) {
    return model.classifies() ? margin(model, alpha, student) : square(model, alpha, student);
  }

  private static LinearLossSide square(LinearModel model, double alpha, LinearOverlaps student) {
    double slope = 1 / (1 + student.chi());
    double squaredForce = (student.distance() + model.eta()) * slope * slope;
    double qHat = alpha * slope;
    return new LinearLossSide(qHat, qHat, alpha * squaredForce, qHat * slope, squaredForce / 2);
  }

  /** With y = 1 and ω = √q ξ, the label weights ξ by 2Φ(κξ). */
  private static LinearLossSide margin(LinearModel model, double alpha, LinearOverlaps student) {
    double q = Math.max(LEAST_Q, student.q(model.rho()));
    double tau = Math.sqrt(model.eta() + model.rho() * (q == LEAST_Q ? 1 : student.across() / q));
    double spread = Math.sqrt(q);
    double kappa = student.m() / (tau * spread);
    double mHat = 0;
    double qHat = 0;
    double chiHat = 0;
    double squaredSlope = 0;
    double loss = 0;
    for (LinearMargin piece : LinearMargin.pieces(model.loss(), student.chi())) {
      for (Quadrature.Node t : piece.nodes(spread, kappa)) {
        LinearMargin.Response at = piece.at().apply(t.at());
        double xi = at.field() / spread;
        double mass = t.weight() * at.stretch() / spread * Normal.density(xi);
        double weight = 2 * Normal.cdf(kappa * xi) * mass;
        mHat += 2 / tau * Normal.density(kappa * xi) * mass * at.force();
        qHat -= weight * at.slope();
        chiHat += weight * at.force() * at.force();
        squaredSlope += weight * at.slope() * at.slope();
        loss += weight * at.loss();
      }
    }
    return new LinearLossSide(
        alpha * mHat, alpha * qHat, alpha * chiHat, alpha * squaredSlope, loss);
  }
}
