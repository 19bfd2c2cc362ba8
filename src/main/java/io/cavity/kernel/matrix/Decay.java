package io.cavity.kernel.matrix;

import java.util.stream.IntStream;

/**
 * exp(−t/2) for a whole array, to a unit or two in the last place. Its short loops are compiled to
 * vector instructions, which calls of {@link Math#exp} are not, and that is most of the cost of an
 * rbf matrix.
 */
public final class Decay {
  /** Steps of the table in each halving. */
  private static final int STEPS = 32;

  /** Beyond this the result would be subnormal, and is taken as zero. */
  private static final double LIMIT = 1410;

  private static final double PER_UNIT = STEPS / (2 * Math.log(2));

  /** ln 2/STEPS in two parts, of which the first is short enough to multiply exactly. */
  private static final double STEP_HIGH = 0x1.62e42fep-1 / STEPS;

  private static final double STEP_LOW = 0x1.f473de6af278fp-30 / STEPS;

  /** Adding and subtracting this rounds to a whole number. */
  private static final double ROUNDER = 0x1.8p52;

  private static final double[] FRACTIONS =
      IntStream.range(0, STEPS).mapToDouble(j -> StrictMath.pow(2, -(double) j / STEPS)).toArray();

  private Decay() {}

  /** Writes from {@code from} on. The scratch array is as long as the others. */
  public static void of(double[] t, int from, double[] into, double[] scratch) {
    for (int i = from; i < t.length; i++) {
      scratch[i] = (Math.min(t[i], LIMIT) * PER_UNIT + ROUNDER) - ROUNDER;
    }
    for (int i = from; i < t.length; i++) {
      into[i] = (scratch[i] * STEP_HIGH - 0.5 * Math.min(t[i], LIMIT)) + scratch[i] * STEP_LOW;
    }
    for (int i = from; i < t.length; i++) {
      double r = into[i];
      into[i] =
          r
              + r
                  * r
                  * (1.0 / 2 + r * (1.0 / 6 + r * (1.0 / 24 + r * (1.0 / 120 + r * (1.0 / 720)))));
    }
    for (int i = from; i < t.length; i++) {
      int steps = (int) Double.doubleToRawLongBits(scratch[i] + ROUNDER);
      double scale =
          FRACTIONS[steps & (STEPS - 1)] * Double.longBitsToDouble((1023L - steps / STEPS) << 52);
      into[i] = t[i] >= LIMIT ? 0 : scale + scale * into[i];
    }
  }
}
