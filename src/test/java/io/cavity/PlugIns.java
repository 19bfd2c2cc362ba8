package io.cavity;

import io.cavity.io.Json;
import io.cavity.kernel.DotProductKernel;
import io.cavity.kernel.Kernel;
import io.cavity.kernel.RadialKernel;
import io.cavity.kernel.StatefulKernel;
import io.cavity.likelihood.Likelihood;
import io.cavity.likelihood.Tilted;
import io.cavity.numerics.Normal;
import io.cavity.parameter.Columns;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.List;

/**
 * Parts as third parties write them: a kernel of each form, with no derivatives, a bad one, and a
 * link.
 */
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

  /** Two Gaussians, the wider of which learns its width. Its state's keys are not sorted. */
  public record Blend(double width, double share) implements RadialKernel, StatefulKernel {
    public Blend() {
      this(2, 0.25);
    }

    @Override
    public String name() {
      return "blend";
    }

    @Override
    public double value(double squaredDistance) {
      return share * Math.exp(-squaredDistance / (2 * width * width))
          + (1 - share) * Math.exp(-squaredDistance / 2);
    }

    @Override
    public Blend fittedTo(double[][] rows, Columns columns) {
      return new Blend(Math.log(10 + rows.length), share);
    }

    @Override
    public Json.Fields state() {
      return Json.object().put("width", width).put("share", share);
    }

    @Override
    public Blend restored(Json state) {
      return new Blend(state.get("width").number(), state.get("share").number());
    }
  }

  /**
   * The logistic link, which has no parameters and no closed form. Its tails are not a probit's.
   */
  public record Logit() implements Likelihood {
    private static final int NODES = 161;
    private static final double REACH = 10;

    @Override
    public String name() {
      return "logistic";
    }

    @Override
    public List<Parameter> parameters(Scales scales) {
      return List.of();
    }

    @Override
    public Logit at(Values values) {
      return this;
    }

    @Override
    public double noise() {
      return 8 / Math.PI;
    }

    @Override
    public boolean isLogConcave() {
      return true;
    }

    @Override
    public double logProbability(double label, double mean, double variance) {
      return Math.log(averages(label, mean, variance)[0]);
    }

    @Override
    public Tilted tilt(double label, double mean, double variance) {
      double[] z = averages(label, mean, variance);
      double force = label * z[1] / z[0];
      return Tilted.of(mean, variance, force, force * force - z[2] / z[0]);
    }

    /** Of the sigmoid and its first two derivatives, by the trapezoid rule. */
    private static double[] averages(double label, double mean, double variance) {
      double[] sums = new double[3];
      double step = 2 * REACH / (NODES - 1);
      for (int node = 0; node < NODES; node++) {
        double x = node * step - REACH;
        double p = 1 / (1 + Math.exp(-label * mean - Math.sqrt(variance) * x));
        double mass = p * Normal.density(x) * step;
        sums[0] += mass;
        sums[1] += mass * (1 - p);
        sums[2] += mass * (1 - p) * (1 - 2 * p);
      }
      return sums;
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
