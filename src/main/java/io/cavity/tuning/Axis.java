package io.cavity.tuning;

import io.cavity.tuning.Hyperparameter.Kind;

/**
 * The range and the weak prior of one tuned number, in the coordinate that is searched: its
 * logarithm, or for the flip rate the logit of 2κ.
 *
 * @param centre the mean of a normal prior, and the default start
 * @param spread its standard deviation
 */
record Axis(Kind kind, double low, double high, double centre, double spread) {
  /**
   * The axis for one kind of number.
   *
   * @param length the typical distance of a row from the centre: √d for standardised columns
   * @param noise the noise that variances are measured against
   */
  static Axis of(Kind kind, double length, double noise) {
    return switch (kind) {
      case LENGTH_SCALE -> between(kind, 1e-3 * length, 1e3 * length, length, 1.5);
      case VARIANCE -> between(kind, 1e-4 * noise, 1e6 * noise, 4 * noise, 3);
      case BIAS -> between(kind, 1e-6 * noise, 1e4 * noise, noise, 2);
      case NOISE -> between(kind, 1e-6, 1e4, 0.25, 3);
      case FLIP -> between(kind, 1e-5, 0.45, 0.02, 2);
    };
  }

  private static Axis between(Kind kind, double low, double high, double centre, double spread) {
    return new Axis(
        kind, coordinate(kind, low), coordinate(kind, high), coordinate(kind, centre), spread);
  }

  static double coordinate(Kind kind, double value) {
    return kind == Kind.FLIP ? Math.log(2 * value / (1 - 2 * value)) : Math.log(value);
  }

  double value(double coordinate) {
    return kind == Kind.FLIP ? 0.5 / (1 + Math.exp(-coordinate)) : Math.exp(coordinate);
  }

  Hyperparameter.Status status(double coordinate) {
    if (coordinate <= low) {
      return Hyperparameter.Status.AT_LOWER_BOUND;
    }
    return coordinate >= high ? Hyperparameter.Status.AT_UPPER_BOUND : Hyperparameter.Status.TUNED;
  }
}
