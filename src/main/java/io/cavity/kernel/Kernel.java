package io.cavity.kernel;

import java.util.function.DoubleUnaryOperator;

/**
 * A covariance function k(u, v) of two rows that are already divided by their length scales. Cavity
 * supplies the length scales, the variance and the bias, and tunes them.
 *
 * <p>This form serves any kernel, one pair of rows at a time. {@link RadialKernel} and {@link
 * DotProductKernel} are as short to write and many times faster, and a {@link CovarianceFunction}
 * has parameters of its own. To use a kernel by name, list its class in {@code
 * META-INF/services/io.cavity.kernel.Kernel}. It must be positive semi-definite and safe across
 * threads; {@link KernelContract} checks one.
 */
public interface Kernel {
  /** The name in options and model files: letters, digits, {@code -} and {@code _}. */
  String name();

  double value(double[] u, double[] v);

  /**
   * ∂k/∂(ln c) at c = 1, when columns {@code from} up to, but without, {@code to} of both rows are
   * multiplied by c. By default a central difference.
   */
  default double stretch(double[] u, double[] v, int from, int to) {
    double step = 1e-5;
    double[] longU = u.clone();
    double[] longV = v.clone();
    DoubleUnaryOperator stretched =
        factor -> {
          for (int c = from; c < to; c++) {
            longU[c] = u[c] * factor;
            longV[c] = v[c] * factor;
          }
          return value(longU, longV);
        };
    return (stretched.applyAsDouble(1 + step) - stretched.applyAsDouble(1 - step)) / (2 * step);
  }
}
