package io.cavity.likelihood.noise;

import io.cavity.likelihood.Tilted;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * The term of a count that is Poisson, with the rate e^h times a unit.
 *
 * @param anchor the field at which the rate is the count; for a count of 0, at which it is 1
 * @param highest ln p at its greatest
 */
public record Count(double count, double anchor, double highest) implements Pointwise {
  /** The rate grows no further than so many nats above the count, so that it stays finite. */
  private static final double FURTHEST = 200;

  /** From this count, Stirling's series is more exact than the difference that it stands for. */
  private static final double LARGE = 1000;

  /** If a field of 0 has the rate e^offset. */
  public static Count of(double count, double offset) {
    if (count == 0) {
      return new Count(0, -offset, 0);
    }
    double highest =
        count < LARGE
            ? count * (Math.log(count) - 1) - LogGamma.value(count + 1)
            : Bell.LOG_PEAK - Math.log(count) / 2 - 1 / (12 * count);
    return new Count(count, Math.log(count) - offset, highest);
  }

  @Override
  public Log at(double field) {
    double above = Math.min(field - anchor, FURTHEST);
    double ratio = Math.exp(above);
    if (count == 0) {
      return new Log(-ratio, -ratio, ratio);
    }
    double excess = Math.abs(above) < 0.1 ? Math.expm1(above) : ratio - 1;
    return new Log(highest + count * (above - excess), -count * excess, count * ratio);
  }

  @Override
  public double logZ(double mean, double variance) {
    return new Powered(this, 1).logZ(mean, variance);
  }

  @Override
  public Tilted tilt(double mean, double variance) {
    return new Powered(this, 1).tilt(mean, variance);
  }

  @Override
  public double noise() {
    return 1 / Math.max(1, count);
  }

  /** A rate that is too high by a factor of e is already a wall, unless the count is large. */
  @Override
  public double grain() {
    return 1 / Math.sqrt(count + 3);
  }

  @Override
  public double depth(double field) {
    return count == 0 ? anchor - field : -Math.abs(field - anchor);
  }

  @Override
  public double roughness() {
    return Walk.ROUGHNESS;
  }

  @Override
  public int side() {
    return count == 0 ? -1 : 0;
  }
}
