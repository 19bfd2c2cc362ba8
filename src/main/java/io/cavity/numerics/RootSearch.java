package io.cavity.numerics;

/**
 * Newton's or the secant method for the root of a rising function. Once the root is bracketed, a
 * step that strays or stalls is replaced by bisection. If a limit comes before the root, it ends
 * there.
 */
public final class RootSearch {
  /** The roughness of a function that is exact but for rounding. */
  public static final double ROUNDING = 1e-10;

  private static final int MOST_STEPS = 200;

  private final double least;
  private final double most;
  private final double accuracy;
  private final double roughness;
  private double x;
  private double low = Double.NEGATIVE_INFINITY;
  private double high = Double.POSITIVE_INFINITY;
  private double lastMove = Double.POSITIVE_INFINITY;
  private int steps;

  public RootSearch(double guess, double least, double most, double accuracy) {
    this(guess, least, most, accuracy, ROUNDING);
  }

  /**
   * @param roughness the function's own error. Steps of that size that no longer shrink end the
   *     search.
   */
  public RootSearch(double guess, double least, double most, double accuracy, double roughness) {
    this.roughness = roughness;
    this.x = Vectors.clamp(guess, least, most);
    this.least = least;
    this.most = most;
    this.accuracy = accuracy;
  }

  /** The point to try, and at the end the root. */
  public double x() {
    return x;
  }

  /**
   * Takes the function's value and slope at x, and moves on unless x is the root. A NaN ends a
   * search that has no bracket to go back to.
   *
   * @param scale the size of x that the accuracy is relative to
   */
  public boolean moves(double value, double slope, double scale) {
    double next = Vectors.clamp(x - value / slope, least, most);
    double move = Math.abs(next - x);
    boolean stalls = move > 0.5 * lastMove;
    boolean onlyRounding = stalls && (move < roughness * scale || high - low < ROUNDING * scale);
    boolean isLost = Double.isNaN(value) && !Double.isFinite(high - low);
    if (move <= accuracy * scale || onlyRounding || isLost || steps++ == MOST_STEPS) {
      return false;
    }
    low = value > 0 ? low : x;
    high = value > 0 ? x : high;
    boolean strays = !(next >= low && next <= high);
    x = (stalls || strays) && Double.isFinite(high - low) ? (low + high) / 2 : next;
    lastMove = move;
    return true;
  }
}
