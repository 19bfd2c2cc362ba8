package io.cavity.likelihood;

import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.List;

/**
 * p(y | h) = κ + (1 − 2κ) σ(y h/√v), with σ(x) = 1/(1 + e^−x). Its average over a Gaussian field
 * has no closed form, and takes a quadrature.
 *
 * @param probit the probit of the same noise v and flips κ, which it equals at v = 0
 */
public record Logit(Probit probit) implements Likelihood {
  /** Noise 1 and no flips. */
  public static final Logit USUAL = new Logit(Probit.USUAL);

  @Override
  public String name() {
    return "logit";
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    return probit.parameters(scales);
  }

  @Override
  public Logit at(Values values) {
    return new Logit(probit.at(values));
  }

  @Override
  public double noise() {
    return probit.noise();
  }

  @Override
  public boolean isLogConcave() {
    return probit.isLogConcave();
  }

  @Override
  public double logProbability(double label, double mean, double variance) {
    if (noise() == 0) {
      return probit.logProbability(label, mean, variance);
    }
    if (variance > 0) {
      return Math.min(
          0, new WeightedLabel(this, (int) label, 1).average(mean, variance).logProbability());
    }
    double x = label * mean / Math.sqrt(noise());
    return isLogConcave()
        ? Math.min(x, 0) - Math.log1p(Math.exp(-Math.abs(x)))
        : Math.log(probit.flip() + (1 - 2 * probit.flip()) * sigmoid(x));
  }

  @Override
  public Tilted tilt(double label, double mean, double variance) {
    if (noise() == 0) {
      return probit.tilt(label, mean, variance);
    }
    if (variance > 0) {
      return new WeightedLabel(this, (int) label, 1).average(mean, variance).tilted();
    }
    double width = label * Math.sqrt(noise());
    double right = sigmoid(mean / width);
    double wrong = sigmoid(-mean / width);
    // The share of the label's probability that does not come from a flip.
    double earned =
        isLogConcave() ? 1 : 1 / (1 + probit.flip() / ((1 - 2 * probit.flip()) * right));
    double slope = earned * wrong;
    return Tilted.of(mean, 0, slope / width, slope * (right - (1 - earned) * wrong) / noise());
  }

  private static double sigmoid(double x) {
    return 1 / (1 + Math.exp(-x));
  }
}
