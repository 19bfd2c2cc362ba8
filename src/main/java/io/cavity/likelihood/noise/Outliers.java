package io.cavity.likelihood.noise;

import io.cavity.numerics.Normal;
import io.cavity.parameter.Axis;
import io.cavity.parameter.Parameter;
import io.cavity.parameter.Scales;
import io.cavity.parameter.Values;
import java.util.List;

/**
 * Gaussian noise plus Laplace noise. The tails are exponential, so however far off a row is, its
 * pull on the field is bounded. It is still log-concave, so the equations have one solution.
 *
 * @param share ρ, the part of the variance that is Laplace's
 */
public record Outliers(double share) implements Noise {
  private static final String NAME = "outliers";
  private static final double LOG_HALF = Math.log(0.5);

  /** A Laplace part this much narrower than the other is lost in rounding. */
  private static final double UNSEEN = 1e-12;

  @Override
  public Residual added(double variance, double noise) {
    double bell = Math.sqrt(variance + core() * noise);
    double scale = Math.sqrt(share * noise / 2);
    return scale < UNSEEN * bell ? new Bell(Math.sqrt(variance + noise)) : new Sum(bell, scale);
  }

  @Override
  public boolean isLogConcave() {
    return true;
  }

  @Override
  public double core() {
    return 1 - share;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Parameter> parameters(Scales scales) {
    Axis axis = Axis.Warp.BELOW_ONE.between(1e-3, 0.4, 0.99);
    return List.of(Parameter.of(NAME, axis, 2).untunedAt(0));
  }

  @Override
  public Outliers at(Values values) {
    return new Outliers(values.get(NAME));
  }

  /**
   * With z = x/s, k = s/b and Mills's ratio R, let A = R(k − z)/2 and B = R(k + z)/2. The density
   * is φ(z) (A + B)/b, and the distribution function φ(z) (R(−z) + B − A).
   *
   * @param bell s, the deviation of the Gaussian part
   * @param scale b, that of the Laplace part
   */
  private record Sum(double bell, double scale) implements Residual {
    /** So many deviations past k, the Gaussian part has no say. */
    private static final double FAR = 25;

    /**
     * Past this k the derivatives would cancel, and so many deviations short of k, R is a series.
     */
    private static final double WIDE = 1000;

    private static final double INSIDE = 100;

    @Override
    public Log density(double x) {
      double z = x / bell;
      double k = bell / scale;
      if (Math.abs(z) > k + FAR) {
        return tail(x).raised(-Math.log(scale));
      }
      if (k > WIDE && Math.abs(z) < k - INSIDE) {
        return nearlyBell(z, k);
      }
      double a = Normal.millsRatio(k - z) / 2;
      double b = Normal.millsRatio(k + z) / 2;
      return scaled(z, (a + b) / scale, k * (b - a) / scale, k * (k * (a + b) - 1) / scale);
    }

    @Override
    public Log lowerTail(double x) {
      double z = x / bell;
      double k = bell / scale;
      if (k > WIDE) {
        return new Bell(width()).lowerTail(x);
      }
      if (-z > k + FAR) {
        return tail(x);
      }
      double a = Normal.millsRatio(k - z) / 2;
      double b = Normal.millsRatio(k + z) / 2;
      return scaled(z, Normal.millsRatio(-z) + b - a, k * (a + b), k * k * (b - a));
    }

    @Override
    public double width() {
      return Math.sqrt(bell * bell + 2 * scale * scale);
    }

    /**
     * The density, with R(u) = 1/u − 1/u³ + 3/u⁵. A site's precision is in the bend's last digits.
     */
    private Log nearlyBell(double z, double k) {
      double sum = 0;
      double first = 0;
      double second = 0;
      for (int side = -1; side <= 1; side += 2) {
        double r = 1 / (k + side * z);
        double q = r * r;
        sum += r * (1 - q + 3 * q * q);
        first -= side * q * (1 - 3 * q + 15 * q * q);
        second += r * q * (2 - 12 * q + 90 * q * q);
      }
      double slope = first / sum;
      double value = Bell.LOG_PEAK - z * z / 2 + Math.log(sum / (2 * scale));
      return new Log(value, slope - z, 1 + slope * slope - second / sum).stretched(bell);
    }

    /** From a function and its first two derivatives in z, each over φ(z). */
    private Log scaled(double z, double value, double first, double second) {
      double slope = first / value;
      return new Log(
              Bell.LOG_PEAK - z * z / 2 + Math.log(value), slope, slope * slope - second / value)
          .stretched(bell);
    }

    /** The chance of being further out than x, on its side. */
    private Log tail(double x) {
      double k = bell / scale;
      return new Log(k * k / 2 - Math.abs(x) / scale + LOG_HALF, -Math.signum(x) / scale, 0);
    }
  }
}
