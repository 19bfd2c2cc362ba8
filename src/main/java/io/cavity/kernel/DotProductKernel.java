package io.cavity.kernel;

import io.cavity.numerics.Vectors;

/** A kernel that depends only on u·v, uu = ‖u‖² and vv = ‖v‖². Derivatives are optional. */
public interface DotProductKernel extends Kernel {
  double value(double dot, double uu, double vv);

  @Override
  default double value(double[] u, double[] v) {
    return value(Vectors.dot(u, v), Vectors.dot(u, u), Vectors.dot(v, v));
  }

  /** ∂k/∂(u·v). */
  default double slopeInDot(double dot, double uu, double vv) {
    return difference(dot, uu, vv, 1) - difference(dot, uu, vv, 0) - difference(dot, vv, uu, 0);
  }

  /** ∂k/∂‖u‖². A kernel is symmetric, so swapping the norms gives ∂k/∂‖v‖². */
  default double slopeInNorm(double dot, double uu, double vv) {
    return difference(dot, uu, vv, 0);
  }

  /**
   * The slope along (both, 1, both), by a one-sided difference of second order. Such a step is what
   * one more column would add to u, or to both rows, so it never leaves the kernel's domain.
   */
  private double difference(double dot, double uu, double vv, int both) {
    double step = 1e-5 * Math.max(uu + vv - 2 * dot, 1e-3 * (uu + vv)) + 1e-100;
    double near = value(dot + both * step, uu + step, vv + both * step);
    double far = value(dot + both * 2 * step, uu + 2 * step, vv + both * 2 * step);
    double here = value(dot, uu, vv);
    return (4 * (near - here) - (far - here)) / (2 * step);
  }
}
