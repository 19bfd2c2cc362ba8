package io.cavity.likelihood;

import java.io.Serializable;

/**
 * What is known of one field at one row: that its target lies in (low, high]. A measurement is a
 * narrow interval, a grade a wider one, and a censored time or a sign is open on one side.
 *
 * @param weight w, the power of the row's likelihood
 */
public record Outcome(double low, double high, double weight) implements Serializable {
  /** The sign +1. */
  public static final Outcome ABOVE = new Outcome(0, Double.POSITIVE_INFINITY, 1);

  /** The sign −1. */
  public static final Outcome BELOW = new Outcome(Double.NEGATIVE_INFINITY, 0, 1);

  public Outcome weighing(double other) {
    return other == weight ? this : new Outcome(low, high, other);
  }

  /** 1 if it is open only above, −1 if only below, and otherwise 0. */
  public int side() {
    return Boolean.compare(Double.isInfinite(high), Double.isInfinite(low));
  }
}
