package io.cavity.likelihood.noise;

import io.cavity.likelihood.RowTerm;
import io.cavity.likelihood.Tilted;

/** A term raised to its row's weight, p(y | h)^w, and averaged over the field by a {@link Walk}. */
public record Powered(Pointwise term, double weight) implements RowTerm {
  /**
   * Where the field spreads or moves by less than this, in squared grains, the walk's moments lose
   * more digits than a parabola for ln p does.
   */
  private static final double NARROW = 1e-6;

  /** A power of a Gaussian measurement is one with less noise, and needs no quadrature. */
  public static RowTerm of(Pointwise term, double weight) {
    if (weight == 1) {
      return term;
    }
    if (term instanceof Between y && y.low() == y.high() && y.shape().core() == 1) {
      double peak = Bell.LOG_PEAK - Math.log(y.noise()) / 2;
      double factor = weight * y.logFactor() + (weight - 1) * peak - Math.log(weight) / 2;
      return new Between(y.low(), y.high(), y.shape(), y.noise() / weight, factor);
    }
    return new Powered(term, weight);
  }

  @Override
  public double logZ(double mean, double variance) {
    return average(mean, variance).logZ();
  }

  @Override
  public Tilted tilt(double mean, double variance) {
    return average(mean, variance).tilted();
  }

  private Walk.Average average(double mean, double variance) {
    double grain = term.grain();
    if (variance * Math.max(1, weight) < NARROW * grain * grain) {
      Log point = term.at(mean);
      if (variance == 0 || variance * weight * Math.abs(point.slope()) < NARROW * grain) {
        return ofParabola(point, mean, variance);
      }
    }
    return new Walk(term, weight, mean, variance).average();
  }

  private Walk.Average ofParabola(Log point, double mean, double variance) {
    double growth = 1 + variance * weight * point.bend();
    double force = weight * point.slope() / growth;
    return new Walk.Average(
        weight * point.value() + (variance * force * force * growth - Math.log(growth)) / 2,
        Tilted.of(mean, variance, force, weight * point.bend() / growth));
  }

  @Override
  public double noise() {
    return term.noise();
  }

  @Override
  public double leastPrecision() {
    return term.leastPrecision();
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
  public double roughness() {
    return Walk.ROUGHNESS;
  }

  @Override
  public int side() {
    return term.side();
  }
}
