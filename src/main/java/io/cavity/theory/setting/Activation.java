package io.cavity.theory.setting;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.numerics.Normal;
import java.util.Locale;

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
    return switch (name) {
      case "linear", "tanh", "erf", "softplus" -> Smooth.valueOf(name.toUpperCase(Locale.ROOT));
      case "relu" -> new Ramp(0);
      default ->
          throw new InputException(
              Code.UNKNOWN_NAME,
              "activation must be one of linear, tanh, erf, softplus, relu; not '%s'.",
              name);
    };
  }

  /** The built-in activations that have no corner. Erf is erf(p/√2). */
  enum Smooth implements Activation {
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

  /** max(0, p), rounded to (p + √(p² + w²))/2. On average that is wrong by about w² ln w. */
  record Ramp(double width) implements Activation {
    @Override
    public double value(double p) {
      return (p + length(p)) / 2;
    }

    @Override
    public double slope(double p) {
      return p == 0 ? 0.5 : (1 + p / length(p)) / 2;
    }

    @Override
    public double curvature(double p) {
      return width == 0 ? 0 : width * width / (2 * length(p) * (p * p + width * width));
    }

    @Override
    public Ramp rounded(double other) {
      return new Ramp(other);
    }

    private double length(double p) {
      return Math.sqrt(p * p + width * width);
    }
  }
}
