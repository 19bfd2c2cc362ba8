package io.cavity.theory.bayes;

import io.cavity.numerics.Vectors;
import org.apache.commons.math3.special.Gamma;

/**
 * What counting gives exactly for the vote of an odd number K of units. Two draws from the
 * posterior differ on each unit independently, with probability ε = acos(q)/π.
 */
final class Majority {
  private final int units;
  private final double[] logFactorial;
  private final double[] overturned;

  Majority(int units) {
    this.units = units;
    logFactorial = Vectors.of(units + 1, n -> Gamma.logGamma(n + 1));
    overturned = Vectors.of(units + 1, this::overturnedBy);
  }

  int units() {
    return units;
  }

  /** c, the probability that the other units tie, and so leave the vote to one. */
  double tie() {
    return binomial(units - 1, units / 2, 0.5);
  }

  /** The probability that they tie in both of two draws. */
  double doubleTie(Overlap q) {
    int half = units / 2;
    double differ = q.gibbsAngle() / Math.PI;
    return tie() * Vectors.sum(half + 1, n -> Math.pow(binomial(half, n, differ), 2));
  }

  double gibbsError(Overlap q) {
    double differ = q.gibbsAngle() / Math.PI;
    return Vectors.sum(units + 1, n -> binomial(units, n, differ) * overturned[n]);
  }

  /** The probability that so many units outweigh the rest, so that changing them turns the vote. */
  private double overturnedBy(int changed) {
    int kept = units - changed;
    double smallerMargin = 0;
    double sum = 0;
    for (int margin = 0; margin <= changed; margin++) {
      sum += margin(changed, margin) * smallerMargin;
      smallerMargin += margin(kept, margin);
    }
    return sum;
  }

  /** The probability that the sum of n random signs has this size. */
  private double margin(int n, int size) {
    return size > n || (n + size) % 2 == 1
        ? 0
        : (size == 0 ? 1 : 2) * binomial(n, (n + size) / 2, 0.5);
  }

  private double binomial(int n, int k, double p) {
    double logWays = logFactorial[n] - logFactorial[k] - logFactorial[n - k];
    return Math.exp(logWays + (k == 0 ? 0 : k * Math.log(p)) + (n - k) * Math.log1p(-p));
  }
}
