package io.cavity.theory.olm;

import io.cavity.Require;

/**
 * The thermodynamics at γ = 1 and finite n, with the levels replaced by their mean density on [0, Δ
 * ñ], where ñ = n ln 2. It describes random levels only while (Δ − 1) ñ is well below −1.
 */
public record Annealed(double n, double delta) {
  /** Below this |y| the closed forms cancel, and their series are exact to rounding. */
  private static final double SMALL = 0.02;

  public Annealed {
    Require.that(n >= 1 && n <= 1e15, "{n}", "from 1 to 1e15", n);
    Require.that(delta > 0 && delta <= 1e15, "{delta}", "above 0 and at most 1e15", delta);
  }

  /** The logarithm of the partition function, ln Z. */
  public double logPartition() {
    return size() + Math.log(size()) + Math.max(0, tilt()) + logMass(Math.abs(tilt()));
  }

  /** The mean level ⟨u⟩ of the chosen state. */
  public double meanLevel() {
    return delta * size() * centre(tilt());
  }

  /** The variance of that level, Cv. */
  public double heatCapacity() {
    double y = tilt();
    double spread =
        Math.abs(y) < SMALL
            ? 1.0 / 12 - y * y / 240 + Math.pow(y, 4) / 6048
            : 1 / (y * y) - 1 / Math.pow(2 * Math.sinh(y / 2), 2);
    return Math.pow(delta * size(), 2) * spread;
  }

  /** H[s] = ln Z − ⟨u⟩, arranged so that no large terms cancel. */
  public double stateEntropy() {
    return Math.log(size()) + shape() + size() * centre(-tilt());
  }

  /** H[u], a differential entropy. */
  public double levelEntropy() {
    return Math.log(delta * size()) + shape();
  }

  /** The logarithm of the number of states, ñ. */
  private double size() {
    return n * Math.log(2);
  }

  /** The y for which the level u/(Δ ñ) has a density ∝ exp(y t) on [0, 1]. */
  private double tilt() {
    return (delta - 1) * size();
  }

  /** That density's entropy A − y B, which is even in y. */
  private double shape() {
    double size = Math.abs(tilt());
    return logMass(size) + size * centre(-size);
  }

  /** ln ∫ exp(−a t) dt, for a ≥ 0. */
  private static double logMass(double a) {
    return a == 0 ? 0 : Math.log(-Math.expm1(-a) / a);
  }

  /** The mean B of the density ∝ exp(y t) on [0, 1]. */
  private static double centre(double y) {
    return Math.abs(y) < SMALL
        ? 0.5 + y / 12 - Math.pow(y, 3) / 720 + Math.pow(y, 5) / 30240
        : -1 / Math.expm1(-y) - 1 / y;
  }
}
