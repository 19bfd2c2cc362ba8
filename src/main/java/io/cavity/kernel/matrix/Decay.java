package io.cavity.kernel.matrix;

/**
 * exp(−t/2) for a whole array, to a unit or two in the last place: two tables give it at the
 * nearest point of a grid, and a short series the rest. That is much of the cost of a kernel
 * matrix, and several times quicker than {@link Math#exp}. Each loop is short and has a method to
 * itself, or it would not be compiled to vector instructions.
 */
public final class Decay {
  /** The grid has 2 to this power of points in each unit of t/2. */
  private static final int BITS = 9;

  private static final int STEPS = 1 << BITS;

  /** From this t/2 on the result would soon be subnormal, and is taken as zero. */
  private static final int LIMIT = 705;

  /** Adding this rounds a t to the grid, and leaves the point's number in the lowest bits. */
  private static final double ROUNDER = 0x1.8p53 / STEPS;

  private static final double[] WHOLES = new double[1024];
  private static final double[] FRACTIONS = new double[STEPS];

  static {
    for (int j = 0; j < LIMIT; j++) {
      WHOLES[j] = Math.exp(-j);
    }
    for (int j = 0; j < STEPS; j++) {
      FRACTIONS[j] = Math.exp(-(double) j / STEPS);
    }
  }

  private Decay() {}

  /** Writes from {@code from} on, for t ≥ 0. The scratch array is as long as the others. */
  public static void of(double[] t, int from, double[] into, double[] scratch) {
    limit(t, from, scratch);
    offGrid(scratch, from, into);
    expm1(into, from);
    lookUp(scratch, from, into);
  }

  private static void limit(double[] t, int from, double[] into) {
    for (int i = from; i < t.length; i++) {
      into[i] = Math.min(t[i], 2 * LIMIT);
    }
  }

  private static void offGrid(double[] t, int from, double[] into) {
    for (int i = from; i < t.length; i++) {
      into[i] = ((t[i] + ROUNDER) - ROUNDER - t[i]) * 0.5;
    }
  }

  private static void expm1(double[] r, int from) {
    for (int i = from; i < r.length; i++) {
      r[i] *= 1 + r[i] * (1.0 / 2 + r[i] * (1.0 / 6 + r[i] * (1.0 / 24)));
    }
  }

  private static void lookUp(double[] t, int from, double[] rest) {
    for (int i = from; i < t.length; i++) {
      int point = (int) Double.doubleToRawLongBits(t[i] + ROUNDER);
      double there =
          WHOLES[(point >>> BITS) & (WHOLES.length - 1)] * FRACTIONS[point & (STEPS - 1)];
      rest[i] = there + there * rest[i];
    }
  }
}
