package io.cavity.parameter;

import io.cavity.Require;

/**
 * The coordinate in which a parameter is searched, with its bounds and its typical value in that
 * coordinate.
 */
public record Axis(Warp warp, double low, double centre, double high) {
  /** How a coordinate x gives the value. */
  public enum Warp {
    /** The value is x. */
    LINEAR,
    /** The value is exp x. */
    POSITIVE,
    /** The value is a chance below ½, and x is the logit of twice that. */
    BELOW_HALF,
    /** The value is a share below 1, and x is its logit. */
    BELOW_ONE;

    public double coordinate(double value) {
      return switch (this) {
        case LINEAR -> value;
        case POSITIVE -> Math.log(value);
        case BELOW_HALF -> Math.log(2 * value / (1 - 2 * value));
        case BELOW_ONE -> Math.log(value / (1 - value));
      };
    }

    public double value(double x) {
      return switch (this) {
        case LINEAR -> x;
        case POSITIVE -> Math.exp(x);
        case BELOW_HALF -> 0.5 / (1 + Math.exp(-x));
        case BELOW_ONE -> 1 / (1 + Math.exp(-x));
      };
    }

    /** Refuses a value that no coordinate comes near. */
    public void require(String subject, double value) {
      switch (this) {
        case LINEAR -> {}
        case POSITIVE -> Require.notNegative(subject, value);
        case BELOW_HALF ->
            Require.that(value >= 0 && value < 0.5, subject, "at least 0 and below 0.5", value);
        case BELOW_ONE ->
            Require.that(value >= 0 && value < 1, subject, "at least 0 and below 1", value);
      }
    }

    /** The axis through these values. */
    public Axis between(double least, double typical, double most) {
      return new Axis(this, coordinate(least), coordinate(typical), coordinate(most));
    }
  }

  public boolean isInside(double x) {
    return low < x && x < high;
  }
}
