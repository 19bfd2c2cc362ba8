package io.cavity.theory.erm;

import io.cavity.numerics.Vectors;
import io.cavity.theory.setting.Loss;

/** A sum of convex functions of one number each, as Newton's method sees it at its last point. */
interface LinearTerms {
  double value(int i, double z);

  /** The derivative, or for a kink the present guess at a subgradient. */
  double slope(int i, double z);

  double curvature(int i, double z);

  /** The slope that the next step works with, under a barrier of the weight μ. */
  default double aim(int i, double z, double barrier) {
    return slope(i, z);
  }

  /** The sum of the products of slacks and multipliers, which bounds the error from the kinks. */
  default double gap() {
    return 0;
  }

  default int constraints() {
    return 0;
  }

  /** Prepares a step, and gives the share of it at which a slack or multiplier would reach 0. */
  default double plan(double[] z, double[] change, double barrier) {
    return Double.POSITIVE_INFINITY;
  }

  default void advance(double share) {}

  /** A smooth loss of each number against its target, times a strength. */
  record Smooth(Loss loss, double strength, double[] targets) implements LinearTerms {
    @Override
    public double value(int i, double z) {
      return strength * loss.value(targets[i], z);
    }

    @Override
    public double slope(int i, double z) {
      return strength * loss.slope(targets[i], z);
    }

    @Override
    public double curvature(int i, double z) {
      return strength * loss.curvature(targets[i], z);
    }
  }

  /**
   * Two lines that meet at a corner, as a primal–dual interior-point method treats them: z − corner
   * = above − below, and the slope lies {@code risen} over the left one and {@code spare} under the
   * right one. All four stay positive, while above · spare and below · risen go to 0.
   */
  final class Kink implements LinearTerms {
    private final double corner;
    private final double left;
    private final double right;
    private final double[] above;
    private final double[] below;
    private final double[] risen;
    private final double[] spare;
    private final double[][] changes;

    /** Starts from z = 0, with slacks of about the given size. */
    Kink(int count, double corner, double left, double right, double slack) {
      this.corner = corner;
      this.left = left;
      this.right = right;
      above = Vectors.of(count, i -> slack);
      below = Vectors.of(count, i -> slack + corner);
      risen = Vectors.of(count, i -> (right - left) / 2);
      spare = risen.clone();
      changes = new double[3][count];
    }

    @Override
    public double value(int i, double z) {
      return (z - corner) * (z > corner ? right : left);
    }

    @Override
    public double slope(int i, double z) {
      return risen[i] < spare[i] ? left + risen[i] : right - spare[i];
    }

    @Override
    public double curvature(int i, double z) {
      return 1 / (above[i] / spare[i] + below[i] / risen[i]);
    }

    @Override
    public double aim(int i, double z, double barrier) {
      return slope(i, z) + rise(i, z, 0, barrier);
    }

    private double rise(int i, double z, double change, double barrier) {
      return curvature(i, z) * (z - corner + change - barrier / spare[i] + barrier / risen[i]);
    }

    @Override
    public double gap() {
      return Vectors.dot(above, spare) + Vectors.dot(below, risen);
    }

    @Override
    public int constraints() {
      return 2 * above.length;
    }

    @Override
    public double plan(double[] z, double[] change, double barrier) {
      double fastest = 0;
      for (int i = 0; i < z.length; i++) {
        double rise = rise(i, z[i], change[i], barrier);
        changes[0][i] = rise;
        changes[1][i] = (barrier + above[i] * rise) / spare[i] - above[i];
        changes[2][i] = (barrier - below[i] * rise) / risen[i] - below[i];
        fastest = Math.max(fastest, Math.max(-rise / risen[i], rise / spare[i]));
        fastest = Math.max(fastest, Math.max(-changes[1][i] / above[i], -changes[2][i] / below[i]));
      }
      return 1 / fastest;
    }

    @Override
    public void advance(double share) {
      for (int i = 0; i < above.length; i++) {
        risen[i] += share * changes[0][i];
        spare[i] -= share * changes[0][i];
        above[i] += share * changes[1][i];
        below[i] += share * changes[2][i];
      }
    }
  }
}
