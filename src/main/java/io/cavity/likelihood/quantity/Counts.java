package io.cavity.likelihood.quantity;

import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.noise.Count;
import io.cavity.likelihood.noise.Ladder;
import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.HashMap;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** A Poisson count, the logarithm of whose rate is N(mean, variance). */
final class Counts implements Distribution {
  /** The logarithm of the largest figure that is given, so that its square is finite too. */
  private static final double LARGEST = 300;

  /** Past this count, the chances of two neighbours differ by less than their errors. */
  private static final double COUNTABLE = 1e12;

  /** Past this count, an expansion stands in for the sums. */
  private static final double MANY = 100;

  /** The trapezoid rule's step in deviations, and how many nats below its peak it ends. */
  private static final double STEP = 0.4;

  private static final double DEPTH = 25;

  private final double mean;
  private final double variance;
  private final Gauge gauge;

  Counts(double mean, double variance, Gauge gauge) {
    this.mean = mean;
    this.variance = variance;
    this.gauge = gauge;
  }

  private static double exp(double x) {
    return Math.exp(Math.min(x, LARGEST));
  }

  @Override
  public Moments moments() {
    double rate = exp(mean + variance / 2);
    double spread = exp(mean + variance) * Math.sqrt(-Math.expm1(-variance));
    return new Moments(gauge.restrained(rate, exp(mean)), Math.hypot(Math.sqrt(rate), spread));
  }

  @Override
  public double quantile(double level) {
    return quantile(level, new HashMap<>());
  }

  /** Small counts are the quantiles at many levels, so their chances are kept. */
  @Override
  public double[] twentieths() {
    Map<Double, Double> known = new HashMap<>();
    return Vectors.of(Ladder.TWENTIETHS, k -> quantile(Ladder.twentieth(k), known));
  }

  /** The least count that is not passed with this chance, searched for from a close guess. */
  private double quantile(double level, Map<Double, Double> known) {
    double z = Normal.quantile(level);
    double guess = exp(mean + z * Math.sqrt(variance));
    for (int round = 0; round < 3; round++) {
      guess = exp(mean + z * Math.sqrt(variance + 1 / (guess + 1)));
    }
    double high = Math.rint(guess);
    if (high > COUNTABLE) {
      return high;
    }
    DoublePredicate isEnough = count -> known.computeIfAbsent(count, this::above) <= 1 - level;
    double low = high - 1;
    for (double reach = 1; high < 2 * COUNTABLE && !isEnough.test(high); reach *= 2) {
      low = high;
      high += reach;
    }
    for (double reach = 1; low >= 0 && isEnough.test(low); reach *= 2) {
      high = low;
      low = Math.max(-1, low - reach);
    }
    while (high - low > 1) {
      double middle = Math.floor((low + high) / 2);
      boolean suffices = isEnough.test(middle);
      high = suffices ? middle : high;
      low = suffices ? low : middle;
    }
    return high;
  }

  /**
   * A count is above k if the wait for k + 1 events, which is gamma, is shorter than the rate. Of
   * the two logarithms, the narrower is summed over, since the other's distribution is smooth
   * there.
   */
  @Override
  public double above(double value) {
    double events = Math.floor(value) + 1;
    if (events < 1) {
      return 1;
    }
    if (events > MANY) {
      return Normal.cdf(score(events));
    }
    double deviation = Math.sqrt(variance);
    if (variance * events < 1) {
      return average(
          STEP, z -> -z * z / 2, z -> RegularizedGamma.P.value(events, exp(mean + deviation * z)));
    }
    double ahead = mean - Math.log(events);
    return average(
        2 * STEP / Math.sqrt(2 * events + 4),
        x -> events * (x - Math.expm1(x)),
        x -> Normal.cdf((ahead - x) / deviation));
  }

  /**
   * The logarithm of a long wait is nearly normal, and so is its gap from that of the rate. Cornish
   * and Fisher's expansion corrects for its third and fourth cumulants, to within 10⁻⁵.
   */
  private double score(double events) {
    double t = 1 / (events - 0.5); // the wait's cumulants are then ln 1/t, t, −t² and 2 t³
    double all = variance + t;
    double z = (mean + Math.log(t) - t * t / 24) / Math.sqrt(all);
    double skew = -t * t / (all * Math.sqrt(all));
    double kurtosis = 2 * t * t * t / (all * all);
    double x = Vectors.clamp(z, -8, 8);
    return z
        - skew * (x * x - 1) / 6
        - kurtosis * x * (x * x - 3) / 24
        + skew * skew * x * (4 * x * x - 7) / 36;
  }

  /** Under a density whose logarithm has its peak of 0 at 0. */
  private static double average(double step, DoubleUnaryOperator height, DoubleUnaryOperator f) {
    double mass = 1;
    double sum = f.applyAsDouble(0);
    for (int way = -1; way <= 1; way += 2) {
      double size = 1;
      for (int k = way; size > Math.exp(-DEPTH); k += way) {
        size = Math.exp(height.applyAsDouble(k * step));
        mass += size;
        sum += size * f.applyAsDouble(k * step);
      }
    }
    return sum / mass;
  }

  @Override
  public double logProbability(Outcome y) {
    return Count.of(y.low(), 0).logZ(mean, variance);
  }

  /** A count at the rate μ measures ln μ with the variance 1/μ. */
  @Override
  public double noise() {
    return exp(-mean - variance / 2);
  }
}
