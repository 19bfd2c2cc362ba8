package io.cavity.kernel.matrix;

/**
 * exp(−t/2) for a whole array, to a unit or two in the last place: two tables give it at the
 * nearest point of a grid, and a short series the rest. That is much of the cost of a kernel
 * matrix, and several times quicker than {@link Math#exp}. Each loop is short and has a method to
 * itself, or it would not be compiled to vector instructions.
 */
public final class Decay {
  /** The grid has 2 to this power of points in each halving. */
  private static final int BITS = 9;

  private static final int STEPS = 1 << BITS;

  /** From this t on the result would soon be subnormal, and is taken as zero. */
  private static final double LIMIT = 1410;

  private static final double PER_UNIT = STEPS / (2 * Math.log(2));

  /** ln 2/STEPS in two parts, of which the first is short enough to multiply exactly. */
  private static final double STEP_HIGH = 0x1.62e42fep-1 / STEPS;

  private static final double STEP_LOW = 0x1.f473de6af278fp-30 / STEPS;

  /** Adding this rounds to a whole number, and leaves it in the lowest bits. */
  private static final double ROUNDER = 0x1.8p52;

  private static final double[] HALVINGS = new double[1024];
  private static final double[] FRACTIONS = new double[STEPS];

  static {
    for (int j = 0; j < (int) (LIMIT * PER_UNIT / STEPS); j++) {
      HALVINGS[j] = Math.scalb(1.0, -j);
    }
    for (int j = 0; j < STEPS; j++) {
      FRACTIONS[j] = StrictMath.pow(2, -(double) j / STEPS);
    }
  }

  private Decay() {}

  /** Writes from {@code from} on, for t ≥ 0. The scratch array is as long as the others. */
  public static void of(double[] t, int from, double[] into, double[] scratch) {
    limit(t, from, into);
    onGrid(into, from, scratch);
    offGrid(scratch, from, into);
    expm1(into, from);
    lookUp(scratch, from, into);
  }

  private static void limit(double[] t, int from, double[] into) {
    for (int i = from; i < t.length; i++) {
      into[i] = Math.min(t[i], LIMIT);
    }
  }

  private static void onGrid(double[] t, int from, double[] points) {
    for (int i = from; i < t.length; i++) {
      points[i] = t[i] * PER_UNIT + ROUNDER;
    }
  }

  private static void offGrid(double[] points, int from, double[] t) {
    for (int i = from; i < t.length; i++) {
      double steps = points[i] - ROUNDER;
      t[i] = (steps * STEP_HIGH - 0.5 * t[i]) + steps * STEP_LOW;
    }
  }

  private static void expm1(double[] r, int from) {
    for (int i = from; i < r.length; i++) {
      r[i] *= 1 + r[i] * (1.0 / 2 + r[i] * (1.0 / 6 + r[i] * (1.0 / 24)));
    }
  }

  private static void lookUp(double[] points, int from, double[] rest) {
    for (int i = from; i < rest.length; i++) {
      int point = (int) Double.doubleToRawLongBits(points[i]);
      double there =
          HALVINGS[(point >>> BITS) & (HALVINGS.length - 1)] * FRACTIONS[point & (STEPS - 1)];
      rest[i] = there + there * rest[i];
    }
  }
}
