package io.cavity.likelihood.noise;

import io.cavity.numerics.Normal;

/** A Gaussian residual. */
record Bell(double width) implements Residual {
  static final double LOG_PEAK = -Math.log(2 * Math.PI) / 2;

  @Override
  public Log density(double x) {
    double z = x / width;
    return new Log(LOG_PEAK - z * z / 2 - Math.log(width), -z, 1).stretched(width);
  }

  @Override
  public Log lowerTail(double x) {
    double z = x / width;
    Normal.Moments cut = Normal.positivePart(z);
    return new Log(LOG_PEAK - z * z / 2 - Math.log(cut.shift()), cut.shift(), 1 - cut.variance())
        .stretched(width);
  }

  @Override
  public double quantile(double level) {
    return width * Normal.quantile(level);
  }
}
