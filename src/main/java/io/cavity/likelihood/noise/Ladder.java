package io.cavity.likelihood.noise;

import io.cavity.numerics.Vectors;
import java.util.function.IntToDoubleFunction;

/**
 * The residual's quantiles at the levels that every row needs. Over its width they depend only on
 * the ratio of λ to v, so they are found once at a few ratios, and interpolated.
 */
public final class Ladder {
  /** The mid-quantiles, 0.005 to 0.995, over which a mean is taken. */
  public static final int RUNGS = 100;

  /** The levels 0.05 to 0.95 of the CRPS. */
  public static final int TWENTIETHS = 19;

  private static final int ANGLES = 48;

  private final Noise shape;
  private final double[][] rungs;
  private final double[][] twentieths;

  public Ladder(Noise shape) {
    this.shape = shape;
    rungs = table(RUNGS, Ladder::rung);
    twentieths = table(TWENTIETHS, Ladder::twentieth);
  }

  public static double rung(int position) {
    return (position + 0.5) / RUNGS;
  }

  public static double twentieth(int position) {
    return (position + 1) / 20.0;
  }

  public double[] rungs(double variance, double noise) {
    return read(rungs, variance, noise);
  }

  public double[] twentieths(double variance, double noise) {
    return read(twentieths, variance, noise);
  }

  /** For each angle θ, with tan² θ = λ/v. */
  private double[][] table(int count, IntToDoubleFunction level) {
    return Vectors.rows(
        ANGLES + 1,
        step -> {
          double noise = Math.pow(Math.cos(Math.PI / 2 * step / ANGLES), 2);
          Residual residual = shape.added(1 - noise, Math.max(noise, 1e-12));
          double[] all = new double[count];
          for (int k = 0; k < count / 2; k++) {
            all[k] = residual.quantile(level.applyAsDouble(k)) / residual.width();
            all[count - 1 - k] = -all[k];
          }
          return all;
        });
  }

  /** By the cubic through the four nearest angles. */
  private double[] read(double[][] table, double variance, double noise) {
    double at = Math.atan(Math.sqrt(variance / noise)) * ANGLES / (Math.PI / 2);
    int first = (int) Vectors.clamp(at - 1, 0, ANGLES - 3);
    double width = shape.added(variance, noise).width();
    double[] all = new double[table[0].length];
    for (int j = 0; j < 4; j++) {
      double weight = width;
      for (int other = 0; other < 4; other++) {
        weight *= other == j ? 1 : (at - first - other) / (j - other);
      }
      Vectors.add(all, weight, table[first + j], 0, all.length);
    }
    return all;
  }
}
