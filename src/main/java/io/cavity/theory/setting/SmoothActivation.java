package io.cavity.theory.setting;

import io.cavity.numerics.Normal;

/** The built-in activations that have no corner. Erf is erf(p/√2). */
enum SmoothActivation implements Activation {
  LINEAR,
  TANH,
  ERF,
  SOFTPLUS;

  @Override
  public double value(double p) {
    return switch (this) {
      case LINEAR -> p;
      case TANH -> 1 - 2 / (Math.exp(2 * p) + 1);
      case ERF -> 2 * Normal.cdf(p) - 1;
      case SOFTPLUS -> Math.max(p, 0) + Math.log1p(Math.exp(-Math.abs(p)));
    };
  }

  @Override
  public double slope(double p) {
    return switch (this) {
      case LINEAR -> 1;
      case TANH -> 1 - Math.pow(value(p), 2);
      case ERF -> 2 * Normal.density(p);
      case SOFTPLUS -> 1 / (1 + Math.exp(-p));
    };
  }

  @Override
  public double curvature(double p) {
    return switch (this) {
      case LINEAR -> 0;
      case TANH -> -2 * value(p) * slope(p);
      case ERF -> -p * slope(p);
      case SOFTPLUS -> slope(p) * slope(-p);
    };
  }
}
