package io.cavity.likelihood.noise;

import io.cavity.Require;
import io.cavity.numerics.Normal;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.List;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * Student's t with the scale √v. The further off a row is, the less it pulls on the field.
 *
 * <p>It is Gaussian noise of the variance v/q, where q is χ² over its degrees of freedom. So its
 * sum with a Gaussian is a mixture of Gaussians, which the trapezoid rule sums over ln q.
 *
 * @param freedom ν, the degrees of freedom
 * @param logBeta ln B(ν/2, ½), which divides the density
 * @param logScale what is added to the logarithm of a mixture's sum
 */
public record StudentT(double freedom, double logBeta, double logScale) implements Noise {
  public static final StudentT USUAL = new StudentT(4);

  private static final String NAME = "degrees_of_freedom";

  /** Parts this many nats below the sum are left out. */
  private static final double DEPTH = 22;

  private static final double NEGLIGIBLE = Math.exp(-DEPTH);

  public StudentT(double freedom) {
    this(
        freedom,
        LogBeta.value(freedom / 2, 0.5),
        Bell.LOG_PEAK + freedom / 2 * (Math.log(freedom / 2) - 1) - LogGamma.value(freedom / 2));
  }

  @Override
  public Residual added(double variance, double noise) {
    return new Mixture(this, freedom / 2, variance, noise);
  }

  @Override
  public boolean isLogConcave() {
    return false;
  }

  /** No part of it is Gaussian, but its peak is as sharp as if this share were. */
  @Override
  public double core() {
    return freedom / (freedom + 1);
  }

  @Override
  public String name() {
    return "student";
  }

  /** Tuning keeps ν above 2, so that an outcome has a mean and a deviation. */
  @Override
  public List<Parameter> parameters(Scales scales) {
    return List.of(Parameter.of(NAME, Axis.Warp.POSITIVE.between(2.1, USUAL.freedom, 100), 1));
  }

  @Override
  public StudentT at(Values values) {
    double given = values.get(NAME);
    Require.that(
        given > 2 && given <= 1000, "{parameter} " + NAME, "above 2 and at most 1000", given);
    return new StudentT(given);
  }

  /**
   * @param shape ν/2
   */
  private record Mixture(StudentT law, double shape, double variance, double noise)
      implements Residual {
    @Override
    public Log density(double x) {
      if (variance > 0) {
        return mixed(x, false);
      }
      double scale = 2 * shape * noise;
      double all = scale + x * x;
      double power = 2 * shape + 1;
      return new Log(
          -law.logBeta - (Math.log(scale) + power * Math.log1p(x * x / scale)) / 2,
          -power * x / all,
          power * (scale - x * x) / (all * all));
    }

    @Override
    public Log lowerTail(double x) {
      return mixed(x, true);
    }

    @Override
    public double width() {
      return Math.sqrt(variance + noise * shape / (shape - 1));
    }

    /**
     * The parts that count lie between q = 1 and the q that the noise alone would need to reach x,
     * and a little beyond. The steps are the same for every x, so the slopes are the sum's own.
     */
    private Log mixed(double x, boolean isTail) {
      double step = 0.85 / Math.sqrt(shape + 3);
      int widest = (int) Math.floor(-Math.log1p(x * x / (2 * shape * noise)) / step);
      // Further out than the Gaussian can reach, only the parts about that q count.
      boolean isFar = x * x > 2 * variance * (2 * DEPTH - (shape + 1) * widest * step);
      int first = isFar ? widest : 0;
      double top = Double.NEGATIVE_INFINITY;
      double mass = 0;
      double slope = 0;
      double curve = 0;
      for (int way = -1; way <= 1; way += 2) {
        int k = way < 0 ? first : first + 1;
        double growth = Math.exp(way * step);
        boolean counts = true;
        for (double q = Math.exp(k * step); counts; q *= growth, k += way) {
          double width = Math.sqrt(variance + noise / q);
          double z = x / width;
          double height = shape * (k * step - q + 1) - z * z / 2;
          if (height > top) {
            double fade = Math.exp(top - height);
            mass *= fade;
            slope *= fade;
            curve *= fade;
            top = height;
          }
          // A Gaussian's density and its tail are both φ(z) times a factor, as are their slopes.
          double bell = Math.exp(height - top) / width;
          double part = isTail ? bell * width / Normal.positivePart(z).shift() : bell;
          mass += part;
          slope += isTail ? bell : -bell * z / width;
          curve += bell * (isTail ? -z : (z * z - 1) / width) / width;
          counts = (way < 0 && k >= widest) || part > NEGLIGIBLE * mass;
        }
      }

      return new Log(
          top + law.logScale + Math.log(mass * step),
          slope / mass,
          slope * slope / (mass * mass) - curve / mass);
    }
  }
}
