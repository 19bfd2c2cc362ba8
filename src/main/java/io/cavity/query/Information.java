package io.cavity.query;

import io.cavity.inference.Likelihood;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;

/** What a label would tell about its field: H(p(y)) − E_h H(p(y | h)). */
final class Information {
  /** Both factors of the integrand are negligible beyond this many of their widths. */
  private static final double REACH = 7;

  private static final int NODES = 32;

  private Information() {}

  static double bits(Likelihood likelihood, double mean, double variance) {
    if (variance == 0) {
      return 0;
    }
    double floor = entropy(likelihood.flip());
    double total = entropy(likelihood.probability(-Math.abs(likelihood.margin(mean, variance))));
    return Math.max(0, total - floor - fromNoise(likelihood, mean, Math.sqrt(variance), floor));
  }

  /** The midpoint rule converges geometrically on a smooth integrand that dies at both ends. */
  private static double fromNoise(
      Likelihood likelihood, double mean, double deviation, double floor) {
    double width = Math.sqrt(likelihood.noise());
    double low = Math.max(mean - REACH * deviation, -REACH * width);
    double step = (Math.min(mean + REACH * deviation, REACH * width) - low) / NODES;
    if (!(step > 0)) {
      return 0;
    }
    return Vectors.sum(
        NODES,
        i -> {
          double field = low + (i + 0.5) * step;
          double excess = entropy(likelihood.probability(-Math.abs(field) / width)) - floor;
          return excess * Normal.density((field - mean) / deviation) * step / deviation;
        });
  }

  private static double entropy(double p) {
    return p == 0 ? 0 : -(p * Math.log(p) + (1 - p) * Math.log1p(-p)) / Math.log(2);
  }
}
