package io.cavity.likelihood;

import io.cavity.likelihood.TiltedIntegral.Average;

/**
 * A label that counts w times, so that its likelihood is p(y | h)^w. Unless w is 1 or the
 * likelihood is a step, its average over a Gaussian field needs {@link TiltedIntegral a
 * quadrature}.
 *
 * @param side y, which is ±1
 */
record WeightedLabel(Likelihood likelihood, int side, double weight) implements RowTerm {
  /** Below this w λ/v, the quadrature's moments lose more digits than a parabola for ln p does. */
  private static final double NARROW = 1e-7;

  @Override
  public double noise() {
    return likelihood.noise();
  }

  @Override
  public double depth(double field) {
    return side * field;
  }

  @Override
  public double logZ(double mean, double variance) {
    return weight == 1
        ? likelihood.logProbability(side, mean, variance)
        : average(mean, variance).logProbability();
  }

  @Override
  public Tilted tilt(double mean, double variance) {
    return weight == 1 ? likelihood.tilt(side, mean, variance) : average(mean, variance).tilted();
  }

  Average average(double mean, double variance) {
    if (likelihood.noise() == 0) {
      return ofStep(mean, variance);
    }
    return variance * Math.max(1, weight) < NARROW * likelihood.noise()
        ? ofParabola(mean, variance)
        : new TiltedIntegral(likelihood, side, weight, mean, variance).average();
  }

  /** A power of a step is a step again, between other levels. */
  private Average ofStep(double mean, double variance) {
    double right = weight * likelihood.logProbability(1, 1, 0);
    double odds = Math.exp(weight * likelihood.logProbability(1, -1, 0) - right);
    Probit step = new Probit(0, Math.min(odds / (1 + odds), Math.nextDown(0.5)));
    return new Average(
        right + Math.log1p(odds) + step.logProbability(side, mean, variance),
        step.tilt(side, mean, variance));
  }

  private Average ofParabola(double mean, double variance) {
    Tilted point = likelihood.tilt(side, mean, 0);
    double growth = 1 + variance * weight * point.stiffness();
    double force = weight * point.force() / growth;
    return new Average(
        weight * likelihood.logProbability(side, mean, 0)
            + (variance * force * force * growth - Math.log(growth)) / 2,
        Tilted.of(mean, variance, force, weight * point.stiffness() / growth));
  }
}
