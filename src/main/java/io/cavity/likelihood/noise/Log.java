package io.cavity.likelihood.noise;

/**
 * The logarithm of a positive function at one point, with its first two derivatives. Sums keep
 * their digits far into the tails, where the functions themselves would underflow.
 *
 * @param bend minus the second derivative
 */
public record Log(double value, double slope, double bend) {
  /** Of the functions 1 and 0. */
  public static final Log ONE = new Log(0, 0, 0);

  public static final Log ZERO = new Log(Double.NEGATIVE_INFINITY, 0, 0);

  /** Of the sum of the two functions. */
  public Log plus(Log other) {
    return other.value > value ? other.plus(this) : add(other, Math.exp(other.value - value));
  }

  /** Of their difference. The other is the smaller. */
  public Log minus(Log other) {
    return add(other, -Math.exp(other.value - value));
  }

  private Log add(Log other, double ratio) {
    if (ratio == 0) {
      return this;
    }
    double share = ratio / (1 + ratio);
    double gap = other.slope - slope;
    return new Log(
        value + logOfSum(ratio),
        slope + share * gap,
        bend + share * (other.bend - bend) - share * (1 - share) * gap * gap);
  }

  /** ln(1 + x), by Kahan's way, which takes a fraction of the library's time. */
  private static double logOfSum(double x) {
    double sum = 1 + x;
    return sum == 1 ? x : Math.log(sum) * x / (sum - 1);
  }

  /** Of the function times a constant, which is given by its logarithm. */
  public Log raised(double by) {
    return new Log(value + by, slope, bend);
  }

  /** As a function of x, if this is one of x/width. */
  public Log stretched(double width) {
    return new Log(value, slope / width, bend / (width * width));
  }
}
