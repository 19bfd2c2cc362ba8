package io.cavity;

import io.cavity.kernel.DotProductKernel;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.RadialKernel;

/** Kernels as third parties write them: one of each form, with no derivatives, and a bad one. */
public final class PlugIns {
  private PlugIns() {}

  /** exp(−‖u − v‖), whose slope is infinite at zero, written with no care for rounding. */
  public static final class Laplace implements DotProductKernel {
    @Override
    public String name() {
      return "laplace";
    }

    @Override
    public double value(double dot, double uu, double vv) {
      return Math.exp(-Math.sqrt(uu + vv - 2 * dot));
    }
  }

  /** Infinitely many rectified units with a threshold. */
  public static final class ArcCosine implements DotProductKernel {
    @Override
    public String name() {
      return "arc-cosine";
    }

    @Override
    public double value(double dot, double uu, double vv) {
      double lengths = Math.sqrt((1 + uu) * (1 + vv));
      double angle = Math.acos(Math.min(1, (1 + dot) / lengths));
      return lengths * (Math.sin(angle) + (Math.PI - angle) * Math.cos(angle)) / Math.PI;
    }
  }

  /** exp(−Σ |u_c − v_c|), which needs the two-point form. */
  public static final class Manhattan implements Kernel {
    @Override
    public String name() {
      return "manhattan";
    }

    @Override
    public double value(double[] u, double[] v) {
      double distance = 0;
      for (int c = 0; c < u.length; c++) {
        distance += Math.abs(u[c] - v[c]);
      }
      return Math.exp(-distance);
    }
  }

  /** exp(−2 sin²(π‖u − v‖)), which is a covariance only in one dimension. */
  public static final class Periodic implements RadialKernel {
    @Override
    public String name() {
      return "periodic";
    }

    @Override
    public double value(double squaredDistance) {
      return Math.exp(-2 * Math.pow(Math.sin(Math.PI * Math.sqrt(squaredDistance)), 2));
    }
  }
}
