package io.cavity.theory.bayes;

import io.cavity.numerics.Normal;
import io.cavity.theory.Quadrature;
import org.apache.commons.numbers.gamma.Erf;

/**
 * One unit.
 *
 * @param flip κ
 * @param pool P, the number of inputs of which the least certain is labelled; 1 is no choice
 */
record PerceptronChannel(double flip, int pool) implements Channel {
  private static final Quadrature RULE = new Quadrature(16);

  /**
   * With t = √(1 − q) s, one factor φ(γt) of I(q) joins φ(t) to make the density of s, and what is
   * left has a width of order 1 at every q.
   */
  @Override
  public double logGain(Overlap q) {
    double spread = q.spread();
    double root = Math.sqrt(q.value());
    double reach = Math.min(9, 45 / ((pool - 1) * spread));
    double sum = 0;
    for (Quadrature.Node s : RULE.over(0, reach, 4)) {
      double z = root * s.at();
      double unlikely = flip + (1 - 2 * flip) * Normal.cdf(-z);
      double weight = 2 * s.weight() * Normal.density(s.at()) * preference(spread * s.at());
      sum += weight * Normal.density(z) / (unlikely * (1 - unlikely));
    }
    return Math.log(Normal.density(0) * sum) + 2 * Math.log1p(-2 * flip) - q.depth() / 2;
  }

  /** P (2Φ(−t))^(P−1), by which the choice from a pool multiplies the density of t ≥ 0. */
  private double preference(double t) {
    return pool == 1 ? 1 : pool * Math.exp((pool - 1) * Math.log1p(-Erf.value(t / Math.sqrt(2))));
  }

  @Override
  public double bayesError(Overlap q) {
    return q.bayesAngle() / Math.PI;
  }

  @Override
  public double gibbsError(Overlap q) {
    return q.gibbsAngle() / Math.PI;
  }
}
