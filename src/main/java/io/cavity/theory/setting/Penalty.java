package io.cavity.theory.setting;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.numerics.Vectors;
import java.util.Locale;

/** A convex penalty g on the weights that leave one input, one for each hidden unit. */
public interface Penalty {
  double value(double[] weights);

  /** The w that minimises ‖w − v‖²/2 + step · g(w). */
  double[] proximal(double[] v, double step);

  /** One of l2 (‖w‖²/2), l1 (Σ |w|) and group (‖w‖). */
  static Penalty named(String name) {
    return switch (name) {
      case "l2", "l1", "group" -> Norm.valueOf(name.toUpperCase(Locale.ROOT));
      default ->
          throw new InputException(
              Code.UNKNOWN_NAME, "penalty must be one of l2, l1, group; not '%s'.", name);
    };
  }

  /** The built-in penalties. */
  enum Norm implements Penalty {
    L2,
    L1,
    GROUP;

    @Override
    public double value(double[] w) {
      return switch (this) {
        case L2 -> Vectors.dot(w, w) / 2;
        case L1 -> Vectors.sum(w.length, j -> Math.abs(w[j]));
        case GROUP -> Math.sqrt(Vectors.dot(w, w));
      };
    }

    @Override
    public double[] proximal(double[] v, double step) {
      return switch (this) {
        case L2 -> Vectors.times(1 / (1 + step), v);
        case L1 -> Vectors.of(v.length, j -> v[j] - Vectors.clamp(v[j], -step, step));
        case GROUP -> Vectors.times(value(v) > step ? 1 - step / value(v) : 0, v);
      };
    }
  }
}
