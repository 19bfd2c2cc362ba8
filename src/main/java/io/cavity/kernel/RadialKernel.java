package io.cavity.kernel;

import io.cavity.numerics.Vectors;

/** A kernel that depends only on the squared distance ‖u − v‖². */
public interface RadialKernel extends Kernel {
  double value(double squaredDistance);

  @Override
  default double value(double[] u, double[] v) {
    return value(Vectors.squaredDistance(u, v));
  }

  /**
   * ∂k/∂‖u − v‖², never asked for at distance zero. By default a central difference.
   *
   * @param value k at this distance, in case it saves work
   */
  default double slope(double squaredDistance, double value) {
    double step = 1e-5 * squaredDistance;
    return (value(squaredDistance + step) - value(squaredDistance - step)) / (2 * step);
  }
}
