package io.cavity.theory.networks;

import io.cavity.numerics.Normal;
import io.cavity.numerics.Vectors;
import java.util.Arrays;

/**
 * The chance that most of an odd number of independent coins come up, coin k with chance Φ(z_k).
 *
 * <p>Where that would underflow, the odds of every coin are raised by one factor e^θ that makes the
 * median coin fair. A count of j is then too likely by e^(θj) and a constant, which are taken out.
 */
final class Vote {
  private static final double FAR_TAIL = 400;

  private final int majority;
  private final double[] up;
  private final double[] down;
  private final double[] density;
  private final double logScale;

  /** Row k is the distribution of the count among the first k coins. */
  private final double[][] counts;

  private final double scaledChance;

  Vote(double[] z) {
    int coins = z.length;
    majority = coins / 2 + 1;
    up = new double[coins];
    down = new double[coins];
    density = new double[coins];
    double against = 0;
    for (double margin : z) {
      against += margin < 0 ? margin * margin : 0;
    }
    double tilt = against > FAR_TAIL ? tilt(z) : 0;
    logScale = tilt > 0 ? setTiltedCoins(z, tilt) : setCoins(z);
    counts = new double[coins + 1][];
    counts[0] = new double[] {1};
    for (int k = 0; k < coins; k++) {
      counts[k + 1] = toss(counts[k], k);
    }
    double discount = tilt > 0 ? Math.exp(-tilt) : 1;
    double sum = 0;
    for (int j = coins; j >= majority; j--) {
      sum = sum * discount + counts[coins][j];
    }
    scaledChance = sum;
  }

  double chance() {
    return Math.min(1, logScale == 0 ? scaledChance : Math.exp(logChance()));
  }

  double logChance() {
    return logScale + Math.log(scaledChance);
  }

  /** ∂ ln(chance)/∂z. A coin matters only when the others are evenly split. */
  double[] slopes() {
    double[] slopes = new double[up.length];
    double[] later = {1};
    for (int k = up.length - 1; k >= 0; k--) {
      double split = 0;
      for (int j = Math.max(0, majority - later.length); j <= Math.min(k, majority - 1); j++) {
        split += counts[k][j] * later[majority - 1 - j];
      }
      slopes[k] = density[k] * split / scaledChance;
      later = toss(later, k);
    }
    return slopes;
  }

  private double[] toss(double[] before, int k) {
    double[] after = new double[before.length + 1];
    for (int j = 0; j < before.length; j++) {
      after[j] += before[j] * down[k];
      after[j + 1] = before[j] * up[k];
    }
    return after;
  }

  private double setCoins(double[] z) {
    for (int k = 0; k < z.length; k++) {
      double rare = Normal.cdf(-Math.abs(z[k]));
      up[k] = z[k] < 0 ? rare : 1 - rare;
      down[k] = z[k] < 0 ? 1 - rare : rare;
      density[k] = Normal.density(z[k]);
    }
    return 0;
  }

  /** Returns the logarithm of the factor taken out of the chance. */
  private double setTiltedCoins(double[] z, double tilt) {
    double logFactor = -tilt * majority;
    for (int k = 0; k < z.length; k++) {
      double logOdds = logOdds(z[k]) + tilt;
      up[k] = 1 / (1 + Math.exp(-logOdds));
      down[k] = 1 / (1 + Math.exp(logOdds));
      density[k] = Normal.positivePart(z[k]).shift() * up[k];
      logFactor +=
          logOdds > 0
              ? Normal.logCdf(z[k]) + tilt - Math.log(up[k])
              : Normal.logCdf(-z[k]) - Math.log(down[k]);
    }
    return logFactor;
  }

  private static double tilt(double[] z) {
    double[] sorted = Vectors.times(-1, z);
    Arrays.sort(sorted);
    return Math.max(0, -logOdds(-sorted[z.length / 2]));
  }

  private static double logOdds(double z) {
    return Normal.logCdf(z) - Normal.logCdf(-z);
  }
}
