package io.cavity.theory.setting;

/** The loss ℓ(y, ŷ) of a network's output, never below zero. Only {@link #value} needs writing. */
@FunctionalInterface
public interface Loss {
  double value(double label, double output);

  /** The derivative in the output. */
  default double slope(double label, double output) {
    return (value(label, output + 1e-5) - value(label, output - 1e-5)) / 2e-5;
  }

  default double curvature(double label, double output) {
    return (slope(label, output + 1e-4) - slope(label, output - 1e-4)) / 2e-4;
  }

  /** The same with any corner rounded over this width. A smooth function is its own. */
  default Loss rounded(double width) {
    return this;
  }

  /** One of square, logistic and hinge. */
  static Loss named(String name) {
    return switch (name) {
      case "logistic" -> new MarginLoss(SmoothActivation.SOFTPLUS, 0);
      case "hinge" -> new MarginLoss(new Ramp(0), 1);
      default -> Choices.among(SquareLoss.values(), "loss", name, "logistic", "hinge");
    };
  }
}
