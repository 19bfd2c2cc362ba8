package io.cavity.inference.sparse;

import io.cavity.numerics.Vectors;

/** How many basis rows a table gets when the user does not say. */
final class BasisSize {
  /** Rows × M² × fields in one sweep of all rows: some seconds of two cores. */
  private static final double SWEEP_BUDGET = 1e11;

  /** The same for a forest on a table that is small enough for stored features. */
  private static final double ROUND_BUDGET = 2e11;

  /** Rows × M of such a table. */
  private static final double MOST_FEATURES = 1.4e8;

  /** M² × fields, twice the numbers in a model file. */
  private static final double MODEL_BUDGET = 1.3e7;

  private static final int STEP = 32;
  private static final int LEAST = 256;
  private static final int MOST_PLAIN = 1024;
  private static final int MOST_FOREST = 1536;

  /** A forest is rough, so it can use more for each input than a plain kernel. */
  private static final int FOREST_PER_INPUT = 100;

  /** Beyond this many for each unit of importance, the loss no longer falls. */
  private static final double PER_IMPORTANCE = 2.5;

  private BasisSize() {}

  /** As many as a sweep can afford, but a space of few dimensions needs few. */
  static int plain(double rows, int fields, int width) {
    return rounded(Math.min(Math.sqrt(SWEEP_BUDGET / (rows * fields)), STEP * width), MOST_PLAIN);
  }

  static int forest(double rows, int fields, int width) {
    double afforded = Math.sqrt(Math.min(ROUND_BUDGET / rows, MODEL_BUDGET) / fields);
    return rounded(
        Math.min(Math.min(afforded, MOST_FEATURES / rows), FOREST_PER_INPUT * width), MOST_FOREST);
  }

  /** No more than there are rows that matter, by their {@link Pilot#importance}. */
  static int needed(int afforded, double importance, int fields) {
    return rounded(PER_IMPORTANCE * importance / Math.sqrt(fields), afforded);
  }

  private static int rounded(double size, int most) {
    return STEP * (int) (Vectors.clamp(size, LEAST, most) / STEP);
  }
}
