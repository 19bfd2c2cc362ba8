package io.cavity.likelihood.noise;

import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Tilted;

/**
 * A term raised to its row's weight, p(y | h)^w, and averaged over the field by the trapezoid rule.
 */
public record Powered(RowTerm term, double weight) implements RowTerm {
  private static final int NODES = 60;

  public static RowTerm of(RowTerm term, double weight) {
    return weight == 1 ? term : new Powered(term, weight);
  }

  private Log average(double mean, double variance) {
    Log sum = Log.ZERO;
    Tilted once = term.tilt(mean, variance);
    double step = Math.sqrt(variance * once.shrinkage()) / 8;
    for (int k = -NODES; k <= NODES; k++) {
      double gap = once.mean() + k * step - mean;
      double height = weight * term.logZ(mean + gap, 0) - gap * gap / (2 * variance);
      sum = sum.plus(new Log(height, gap / variance, 1 / variance));
    }
    return sum.raised(Math.log(step / Math.sqrt(2 * Math.PI * variance)));
  }

  @Override
  public double logZ(double mean, double variance) {
    return average(mean, variance).value();
  }

  @Override
  public Tilted tilt(double mean, double variance) {
    Log z = average(mean, variance);
    return Tilted.of(mean, variance, z.slope(), z.bend());
  }

  @Override
  public double noise() {
    return term.noise();
  }

  @Override
  public double depth(double field) {
    return term.depth(field);
  }

  @Override
  public double anchor() {
    return term.anchor();
  }

  @Override
  public int side() {
    return term.side();
  }
}
