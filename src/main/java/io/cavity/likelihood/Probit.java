package io.cavity.likelihood;

import io.cavity.numerics.Normal;
import io.cavity.parameter.Axis.Warp;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.List;

/**
 * p(y | h) = κ + (1 − 2κ) Φ(y h/√v). Over a Gaussian field it averages to Z = κ + (1 − 2κ) Φ(z),
 * with the margin z = y m/√(λ + v).
 *
 * @param noise v, the variance of noise on the field: 1 is the usual probit, 0 a step
 * @param flip κ, the chance that a label is flipped
 */
public record Probit(double noise, double flip) implements Likelihood {
  /** Noise 1 and no flips. */
  public static final Probit USUAL = new Probit(1, 0);

  public Probit {
    if (!(noise >= 0 && noise < Double.POSITIVE_INFINITY && flip >= 0 && flip < 0.5)) {
      throw new IllegalArgumentException(
          "Expected noise ≥ 0 and 0 ≤ flip < 0.5, found %s and %s".formatted(noise, flip));
    }
  }

  @Override
  public String name() {
    return "probit";
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    Parameter ofNoise = Parameter.of("noise", Warp.POSITIVE.between(1e-6, 0.25, 1e4), 3);
    Parameter ofFlip = Parameter.of("flip", Warp.BELOW_HALF.between(1e-5, 0.02, 0.45), 2);
    return List.of(
        ofNoise.heldAt(noise).curving(0.3 * scales.directions()),
        ofFlip.heldAt(flip).curving(0.1 * scales.directions()));
  }

  @Override
  public Probit at(Values values) {
    return new Probit(values.get("noise"), values.get("flip"));
  }

  @Override
  public double logProbability(double label, double mean, double variance) {
    double z = label * margin(mean, variance);
    return flip == 0 ? Normal.logCdf(z) : Math.log(probability(z));
  }

  /** The label cuts field plus noise at zero, which leaves the moments of a truncated normal. */
  @Override
  public Tilted tilt(double label, double mean, double variance) {
    double spread = variance + noise;
    if (spread == 0) { // the field is certain, so no label can move it
      return Tilted.of(mean, 0, 0, 0);
    }
    double width = label * Math.sqrt(spread);
    double z = mean / width;
    Normal.Moments cut =
        flip == 0
            ? Normal.positivePart(z)
            : Normal.Moments.of(z, (1 - 2 * flip) * Normal.density(z) / probability(z));
    double stiffness = cut.shift() * cut.mean() / spread;
    return new Tilted(cut.shift() / width, stiffness, width * cut.mean(), cut.variance())
        .withoutNoise(noise, mean, variance);
  }

  private double probability(double z) {
    return flip + (1 - 2 * flip) * Normal.cdf(z);
  }

  @Override
  public boolean isLogConcave() {
    return flip == 0;
  }
}
