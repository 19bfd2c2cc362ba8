package io.cavity.theory.bayes;

import io.cavity.numerics.Normal;
import io.cavity.theory.Quadrature;
import java.util.ArrayList;
import java.util.List;

/**
 * The vote of two or three units whose fields are normal, with variance 1 and one correlation ρ. It
 * starts from independent units, and integrates Plackett's identity, ∂/∂ρ = Σ ∂²/∂aᵢ∂aⱼ over the
 * pairs, from 0 to ρ.
 */
final class CorrelatedVote {
  private static final Quadrature RULE = new Quadrature(10);

  /** The probability of a label, and its gradient in the mean fields a. */
  record Chance(double value, double[] gradient) {}

  private final List<Quadrature.Node> path = new ArrayList<>();

  CorrelatedVote(int units, double correlation) {
    // In s = √(1 + (K − 1) ρ) the integrand stays smooth as the covariance turns singular.
    double span = Math.sqrt(1 + (units - 1) * correlation) - 1;
    for (Quadrature.Node node : RULE.over(0, 1, 1)) {
      double s = 1 + span * node.at();
      path.add(
          new Quadrature.Node(
              (s * s - 1) / (units - 1), 2 * s * span * node.weight() / (units - 1)));
    }
  }

  /** That most of the fields are positive; of two, that both are. */
  Chance positive(double[] a) {
    double[] gradient = new double[a.length];
    double value = independent(a, gradient);
    for (Quadrature.Node node : path) {
      value += pairTerm(a, 0, 1, node, gradient);
      if (a.length == 3) {
        value += pairTerm(a, 1, 2, node, gradient) + pairTerm(a, 2, 0, node, gradient);
      }
    }
    return new Chance(Math.max(0, value), gradient);
  }

  private static double independent(double[] a, double[] gradient) {
    double p = Normal.cdf(a[0]);
    double q = Normal.cdf(a[1]);
    double r = a.length == 3 ? Normal.cdf(a[2]) : 0;
    gradient[0] = Normal.density(a[0]) * (q + r - 2 * q * r);
    gradient[1] = Normal.density(a[1]) * (p + r - 2 * p * r);
    if (a.length == 3) {
      gradient[2] = Normal.density(a[2]) * (p + q - 2 * p * q);
    }
    return p * q + r * (p + q - 2 * p * q);
  }

  /** The density of fields i and j at zero, times minus the mean sign of the third one there. */
  private static double pairTerm(
      double[] a, int i, int j, Quadrature.Node node, double[] gradient) {
    double rho = node.at();
    double rest = 1 - rho * rho;
    double pullI = (a[i] - rho * a[j]) / rest;
    double pullJ = (a[j] - rho * a[i]) / rest;
    double exponent = (a[i] * pullI + a[j] * pullJ) / 2;
    if (exponent > 40) {
      return 0;
    }
    double density = node.weight() * Math.exp(-exponent) / (2 * Math.PI * Math.sqrt(rest));
    double term = density;
    if (a.length == 3) {
      int k = 3 - i - j;
      double regression = rho / (1 + rho);
      double spread = Math.sqrt(1 - 2 * rho * regression);
      double third = (a[k] - regression * (a[i] + a[j])) / spread;
      double slope = -2 * density * Normal.density(third) / spread;
      term *= 1 - 2 * Normal.cdf(third);
      gradient[k] += slope;
      gradient[i] -= regression * slope;
      gradient[j] -= regression * slope;
    }
    gradient[i] -= pullI * term;
    gradient[j] -= pullJ * term;
    return term;
  }
}
