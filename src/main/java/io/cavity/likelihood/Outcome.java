package io.cavity.likelihood;

import java.io.Serializable;

/**
 * What is known of one field at one row: that its target lies in (low, high]. A measurement has no
 * width, a grade has some, and a censored time or a sign is open on one side.
 *
 * @param weight w, the power of the row's likelihood
 * @param noise how many times the likelihood's noise this row has
 */
public record Outcome(double low, double high, double weight, double noise)
    implements Serializable {
  /** The sign +1. */
  public static final Outcome ABOVE = new Outcome(0, Double.POSITIVE_INFINITY, 1);

  /** The sign −1. */
  public static final Outcome BELOW = new Outcome(Double.NEGATIVE_INFINITY, 0, 1);

  public Outcome(double low, double high, double weight) {
    this(low, high, weight, 1);
  }

  /** A measurement that counts once. */
  public static Outcome at(double value) {
    return new Outcome(value, value, 1);
  }

  public Outcome weighing(double other) {
    return other == weight ? this : new Outcome(low, high, other, noise);
  }

  public Outcome noisier(double times) {
    return new Outcome(low, high, weight, times * noise);
  }

  /** 1 if it is open only above, −1 if only below, and otherwise 0. */
  public int side() {
    return Boolean.compare(Double.isInfinite(high), Double.isInfinite(low));
  }
}
