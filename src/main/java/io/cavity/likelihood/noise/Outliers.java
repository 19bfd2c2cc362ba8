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

  @Override
  public Residual added(double variance, double noise) {
    Bell bell = new Bell(Math.sqrt(variance + core() * noise));
    return share == 0 ? bell : new Sum(bell, Math.sqrt(share * noise / 2));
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
   * With z = x/s and k = s/b, let A(z) = exp(k²/2 − k z) Φ(z − k) and B(z) = A(−z). The density is
   * (A + B)/2b, and the distribution function Φ(z) + (B − A)/2.
   *
   * @param scale b, that of the Laplace part
   */
  private record Sum(Bell bell, double scale) implements Residual {
    @Override
    public Log density(double x) {
      return wing(x).plus(wing(-x).stretched(-1)).raised(-Math.log(scale));
    }

    @Override
    public Log lowerTail(double x) {
      return bell.lowerTail(x).minus(wing(x)).plus(wing(-x).stretched(-1));
    }

    @Override
    public double width() {
      return Math.sqrt(bell.width() * bell.width() + 2 * scale * scale);
    }

    /** A/2, in whichever form has no large terms that cancel. */
    private Log wing(double x) {
      double z = x / bell.width();
      double k = bell.width() / scale;
      Normal.Moments cut = Normal.positivePart(z - k);
      boolean isNear = z < k + 3;
      double value =
          isNear
              ? Bell.LOG_PEAK - z * z / 2 - Math.log(cut.shift())
              : k * (k / 2 - z) + Normal.logCdf(z - k);
      double slope = isNear ? cut.mean() - z : cut.shift() - k;
      return new Log(value + LOG_HALF, slope, cut.shift() * cut.mean()).stretched(bell.width());
    }
  }
}
