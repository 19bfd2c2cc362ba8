package io.cavity.theory.setting;

import io.cavity.Code;
import io.cavity.InputException;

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
      case "square" -> new Square();
      case "logistic" -> new Margin(Activation.Smooth.SOFTPLUS, 0);
      case "hinge" -> new Margin(new Activation.Ramp(0), 1);
      default ->
          throw new InputException(
              Code.UNKNOWN_NAME, "loss must be one of square, logistic, hinge; not '%s'.", name);
    };
  }

  /** Half the squared miss, (y − ŷ)²/2. */
  record Square() implements Loss {
    @Override
    public double value(double label, double output) {
      return (output - label) * (output - label) / 2;
    }

    @Override
    public double slope(double label, double output) {
      return output - label;
    }

    @Override
    public double curvature(double label, double output) {
      return 1;
    }
  }

  /** ramp(wanted − y ŷ), for labels ±1. */
  record Margin(Activation ramp, double wanted) implements Loss {
    @Override
    public double value(double label, double output) {
      return ramp.value(wanted - label * output);
    }

    @Override
    public double slope(double label, double output) {
      return -label * ramp.slope(wanted - label * output);
    }

    @Override
    public double curvature(double label, double output) {
      return ramp.curvature(wanted - label * output);
    }

    @Override
    public Loss rounded(double width) {
      return new Margin(ramp.rounded(width), wanted);
    }
  }
}
