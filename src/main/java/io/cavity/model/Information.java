package io.cavity.model;

import io.cavity.likelihood.Likelihood;
import io.cavity.numerics.Normal;

/** What a label would tell about its field: H(p(y)) − E_h H(p(y | h)). */
final class Information {
  /** Both factors of the integrand are negligible beyond this many of their widths. */
  private static final double REACH = 7;

  private static final int NODES = 32;

  /** A field so far out that only flips are left to doubt. */
  private static final double FAR = 1e100;

  private Information() {}

  static double bits(Likelihood likelihood, double mean, double variance) {
    if (variance == 0) {
      return 0;
    }
    double deviation = Math.sqrt(variance);
    double width = Math.sqrt(likelihood.noise());
    double below = entropy(likelihood, -FAR, 0);
    double rise = entropy(likelihood, FAR, 0) - below;

    // The floor goes smoothly from one side's to the other's, and has a closed average. What lies
    // above it dies at both ends, and there the midpoint rule converges geometrically.
    double expected = below + rise * Normal.cdf(likelihood.margin(mean, variance));
    double low = Math.max(mean - REACH * deviation, -REACH * width);
    double step = (Math.min(mean + REACH * deviation, REACH * width) - low) / NODES;
    for (int i = 0; i < NODES && step > 0; i++) {
      double field = low + (i + 0.5) * step;
      double excess =
          entropy(likelihood, field, 0)
              - below
              - (rise == 0 ? 0 : rise * Normal.cdf(field / width));
      expected += excess * Normal.density((field - mean) / deviation) * step / deviation;
    }
    return Math.max(0, entropy(likelihood, mean, variance) - expected);
  }

  /** Of the label under a field, in bits. The rarer label's probability has the more digits. */
  static double entropy(Likelihood likelihood, double mean, double variance) {
    double p = Math.exp(likelihood.logProbability(mean > 0 ? -1 : 1, mean, variance));
    return p == 0 || p >= 1 ? 0 : -(p * Math.log(p) + (1 - p) * Math.log1p(-p)) / Math.log(2);
  }
}
