package io.cavity.theory.olm.simulation;

import io.cavity.Require;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * The law p(s) of the chosen state, for one draw of the levels.
 *
 * @param chances of each level, which its states share
 */
public record Realisation(double[] chances, double[] logCounts) {
  private static final int MOST_TRIALS = 20_000_000;

  /** H[s], in nats. */
  public double entropy() {
    return Vectors.sum(
        chances.length,
        i -> chances[i] == 0 ? 0 : chances[i] * (logCounts[i] - Math.log(chances[i])));
  }

  /** Y₂ = Σ p², the chance that two trials give one state. */
  public double coincidence() {
    return Vectors.sum(chances.length, i -> chances[i] * chances[i] * Math.exp(-logCounts[i]));
  }

  /** How often each state that occurs in so many trials does. */
  public LongStream counts(int trials, SplittableRandom random) {
    Require.between("{trials}", 1, MOST_TRIALS, trials);
    double[] below = chances.clone();
    for (int i = 1; i < below.length; i++) {
      below[i] += below[i - 1];
    }
    long[] firstNames = random.longs(chances.length).toArray();
    long[] states = new long[trials];
    for (int t = 0; t < trials; t++) {
      int found = Arrays.binarySearch(below, random.nextDouble() * below[below.length - 1]);
      int level = found < 0 ? -found - 1 : found;
      // Among 2⁶³ states or more, the chance that any two trials meet is as good as none.
      states[t] =
          firstNames[level] + random.nextLong(Math.max(1, Math.round(Math.exp(logCounts[level]))));
    }
    Arrays.sort(states);
    LongStream.Builder counts = LongStream.builder();
    for (int start = 0, t = 1; t <= trials; t++) {
      if (t == trials || states[t] != states[start]) {
        counts.add(t - start);
        start = t;
      }
    }
    return counts.build();
  }
}
