package io.cavity.kernel;

/**
 * (2/π) asin( u·v / √((c + ‖u‖²)(c + ‖v‖²)) ): a committee of infinitely many hidden units, which
 * are error functions for the softness c = 1 and signs for c = 0. A sign unit answers 0 to the zero
 * row, so that row has no covariance with any other, nor with itself.
 */
record CommitteeKernel(String name, double softness) implements DotProductKernel, BuiltIn {
  /** The arcsine would turn a rounding error of 1e-16 in parallel rows into one of 1e-8. */
  private static final double PARALLEL = 1 - 1e-14;

  @Override
  public double value(double dot, double uu, double vv) {
    double cosine = dot == 0 ? 0 : dot / lengths(uu, vv);
    return Math.abs(cosine) > PARALLEL ? Math.signum(cosine) : 2 / Math.PI * Math.asin(cosine);
  }

  /** Parallel rows stay parallel under any length scales, and the zero row stays zero. */
  @Override
  public double slopeInDot(double dot, double uu, double vv) {
    double lengths = lengths(uu, vv);
    double cosine = dot / lengths;
    return Math.abs(cosine) <= PARALLEL
        ? 2 / (Math.PI * lengths * Math.sqrt(1 - cosine * cosine))
        : 0;
  }

  @Override
  public double slopeInNorm(double dot, double uu, double vv) {
    return dot == 0 ? 0 : -0.5 * dot / (softness + uu) * slopeInDot(dot, uu, vv);
  }

  private double lengths(double uu, double vv) {
    return Math.sqrt(softness + uu) * Math.sqrt(softness + vv);
  }
}
