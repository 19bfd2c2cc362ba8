package io.cavity.likelihood.quantity;

import io.cavity.likelihood.Outcome;
import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The product-limit estimate of the chance of outlasting a time.
 *
 * @param times at which it falls, in order
 * @param levels what it falls to
 */
public record KaplanMeier(double[] times, double[] levels) implements Serializable {
  /** Of the events. An outcome that is open above was censored. */
  public static KaplanMeier of(List<Outcome> outcomes) {
    return of(outcomes, true);
  }

  /** Of staying under observation. At one time, events come before censorings. */
  public static KaplanMeier ofCensoring(List<Outcome> outcomes) {
    return of(outcomes, false);
  }

  private static KaplanMeier of(List<Outcome> outcomes, boolean ofEvents) {
    List<Outcome> sorted = new ArrayList<>(outcomes);
    sorted.sort(
        Comparator.comparingDouble(Outcome::low)
            .thenComparingInt(Outcome::side)
            .thenComparingDouble(Outcome::weight));
    double[] atRisk = new double[sorted.size() + 1];
    for (int i = sorted.size() - 1; i >= 0; i--) {
      atRisk[i] = atRisk[i + 1] + sorted.get(i).weight();
    }
    double[] times = new double[sorted.size()];
    double[] levels = new double[sorted.size()];
    int steps = 0;
    double level = 1;
    for (int i = 0; i < sorted.size(); i++) {
      Outcome y = sorted.get(i);
      if ((y.side() == 0) == ofEvents) {
        level *= atRisk[i + 1] / atRisk[i];
        steps += steps > 0 && times[steps - 1] == y.low() ? 0 : 1;
        times[steps - 1] = y.low();
        levels[steps - 1] = level;
      }
    }
    return new KaplanMeier(Arrays.copyOf(times, steps), Arrays.copyOf(levels, steps));
  }

  /** The chance of outlasting this time. */
  public double after(double time) {
    return before(Math.nextUp(time));
  }

  /** The chance of reaching it. */
  public double before(double time) {
    int steps = Sample.rank(times, time);
    return steps == 0 ? 1 : levels[steps - 1];
  }

  /** The first time by which this share has ended; infinite if it never falls so far. */
  public double quantile(double share) {
    int step = Sample.rank(Vectors.of(levels.length, k -> 1 - levels[k]), share * (1 - 1e-9));
    return step < times.length ? times[step] : Double.POSITIVE_INFINITY;
  }

  /** Before this time, and with so few steps that it may be too high by this share of itself. */
  public KaplanMeier thinned(double end, double error) {
    IntStream.Builder kept = IntStream.builder();
    double last = 1;
    for (int k = 0; k < times.length && times[k] < end; k++) {
      if (levels[k] < last * (1 - error)) {
        kept.add(k);
        last = levels[k];
      }
    }
    int[] steps = kept.build().toArray();
    return new KaplanMeier(Vectors.pick(times, steps), Vectors.pick(levels, steps));
  }
}
