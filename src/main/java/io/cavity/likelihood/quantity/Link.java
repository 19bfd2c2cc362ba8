package io.cavity.likelihood.quantity;

import io.cavity.likelihood.noise.Noise;
import io.cavity.likelihood.noise.Outliers;
import io.cavity.likelihood.noise.StudentT;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The likelihoods of a number that a user can name. */
public enum Link {
  /** A tuned warp, rounding, floors and ceilings, outliers, and a noise field. */
  INTERVAL,

  /** Textbook regression. */
  GAUSSIAN,
  /** The same with Student's t for its noise, which ignores gross outliers. */
  STUDENT,
  /** Counts, with the field for the logarithm of their rate. */
  POISSON;

  public static Optional<Link> named(String name) {
    return Stream.of(values()).filter(link -> link.toString().equalsIgnoreCase(name)).findFirst();
  }

  /**
   * Before it has seen any outcome.
   *
   * @param isScaled whether the field is standardised, or in the target's units
   * @param mayVary whether the noise may differ from row to row
   */
  public Quantity blank(boolean isScaled, boolean mayVary) {
    return switch (this) {
      case INTERVAL ->
          new Intervals.Design(toString(), Warping.NUMBER, new Outliers(0), isScaled, mayVary)
              .blank();
      case GAUSSIAN ->
          new Intervals.Design(toString(), Warping.STRAIGHT, Noise.GAUSSIAN, isScaled, false)
              .blank();
      case STUDENT ->
          new Intervals.Design(toString(), Warping.STRAIGHT, StudentT.USUAL, isScaled, false)
              .blank();
      case POISSON -> new Poisson(Gauge.NONE, isScaled);
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
