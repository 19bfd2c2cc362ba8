package io.cavity.theory.setting;

/** The activation σ of a hidden unit. Only {@link #value} needs writing. */
@FunctionalInterface
public interface Activation {
  double value(double p);

  default double slope(double p) {
    return (value(p + 1e-5) - value(p - 1e-5)) / 2e-5;
  }

  default double curvature(double p) {
    return (slope(p + 1e-4) - slope(p - 1e-4)) / 2e-4;
  }

  /** The same with any corner rounded over this width. A smooth function is its own. */
  default Activation rounded(double width) {
    return this;
  }

  /** One of linear, tanh, erf, softplus and relu. */
  static Activation named(String name) {
    return name.equals("relu")
        ? new Ramp(0)
        : Choices.among(SmoothActivation.values(), "activation", name, "relu");
  }
}
