package io.cavity.inference.exact;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.Observations;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * How much is drawn: independent runs of as many particles each, whose spread gives the errors.
 *
 * @param particles in each run
 */
public record Sampling(Observations data, int runs, int particles, long seed) {
  public static final int MOST_ROWS = 1000;
  public static final int LEAST_PARTICLES = 200;

  /** Of rows × fields. */
  private static final int MOST_LABELS = 5000;

  /** Of particles × rows × fields: as a rule, that are kept for predicting, and at all. */
  private static final double USUAL_WORK = 4.5e7;

  private static final double MOST_KEPT = 6e7;
  private static final double MOST_WORK = 1e10;

  private static final int USUAL_PARTICLES = 150_000;
  private static final int LEAST_RUNS = 40;
  private static final int LARGEST_RUN = 5000;

  /** Refuses more than the method is for. */
  public static Sampling of(Observations data, Optional<Integer> samples, long seed) {
    double labels = Math.max(1, data.count() * (double) data.fields());
    if (data.count() > MOST_ROWS || labels > MOST_LABELS) {
      throw new InputException(
          Code.PAST_LIMIT,
          "{method exact} is for at most %s rows of this label, and there are %s. Fit a sample, or use {method tap}.",
          Math.min(MOST_ROWS, MOST_LABELS / data.fields()),
          data.count());
    }
    int all = samples.orElse((int) Math.min(USUAL_PARTICLES, USUAL_WORK / labels));
    if (all * labels > MOST_WORK) {
      throw new InputException(
          Code.PAST_LIMIT,
          "For these rows of this label, {samples} can be at most %s.",
          (long) (MOST_WORK / labels));
    }
    int runs = Math.max(LEAST_RUNS, all / LARGEST_RUN);
    return new Sampling(data, runs, all / runs, seed);
  }

  /** How many of each run's particles there is room to keep. */
  int kept() {
    return (int) Math.min(particles, MOST_KEPT / data.count() / data.fields() / runs);
  }

  /** Its own for each run of each field, so that threads change nothing. */
  SplittableRandom random(int field, int run) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + (long) field * runs + run)
        .split();
  }
}
