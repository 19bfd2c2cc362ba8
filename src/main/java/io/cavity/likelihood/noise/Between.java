package io.cavity.likelihood.noise;

import io.cavity.likelihood.Tilted;
import io.cavity.numerics.Vectors;

/**
 * The term of a row whose noisy field lies in (low, high]. With the residual's distribution
 * function F, Z = F(high − m) − F(low − m). Where the ends are equal, Z is the density there.
 *
 * @param noise v
 * @param logFactor of a constant that Z is multiplied by, such as a warp's Jacobian
 */
public record Between(double low, double high, Noise shape, double noise, double logFactor)
    implements Pointwise {
  /**
   * Below this many deviations, the difference of the two ends loses more digits than treating the
   * interval as a little more noise does.
   */
  private static final double NARROW = 0.02;

  @Override
  public double logZ(double mean, double variance) {
    return average(mean, variance).value() + logFactor;
  }

  @Override
  public Tilted tilt(double mean, double variance) {
    Log z = average(mean, variance);
    double least = shape.isLogConcave() ? 0 : Double.NEGATIVE_INFINITY;
    double most = 1 / (variance + shape.core() * noise);
    double stiffness = Vectors.clamp(z.bend(), least, most);
    double shrinkage = Math.max(1 - variance * stiffness, most * shape.core() * noise);
    return new Tilted(-z.slope(), stiffness, mean - variance * z.slope(), shrinkage);
  }

  @Override
  public Log at(double field) {
    return average(field, 0).raised(logFactor).stretched(-1);
  }

  @Override
  public double grain() {
    return Math.sqrt(shape.core() * noise);
  }

  @Override
  public boolean isLogConcave() {
    return shape.isLogConcave();
  }

  private Log average(double mean, double variance) {
    double width = high - low;
    if (width * width > NARROW * NARROW * (variance + shape.core() * noise)) {
      return shape.added(variance, noise).between(low - mean, high - mean);
    }
    Log density = shape.added(variance + width * width / 12, noise).density(anchor() - mean);
    return width == 0 ? density : density.raised(Math.log(width));
  }

  @Override
  public double depth(double field) {
    return Math.min(field - low, high - field);
  }

  @Override
  public double anchor() {
    return side() > 0 ? low : side() < 0 ? high : (low + high) / 2;
  }

  @Override
  public int side() {
    return Boolean.compare(Double.isInfinite(high), Double.isInfinite(low));
  }
}
