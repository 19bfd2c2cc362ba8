package io.cavity.likelihood.quantity;

import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;

/** The likelihood of a number or a time. Its outcomes are in the target's own units. */
public interface Quantity extends ObservationModel {
  Gauge gauge();

  /** Whether the field is standardised, or in the target's units. */
  boolean isScaled();

  /** With a gauge that was saved. */
  Quantity with(Gauge gauge);

  /** A time stands for a span, since its distribution is not rounded as a number's is. */
  default Outcome meant(Outcome written) {
    return written;
  }

  /** At a field N(mean, variance), in a row with so many times the usual noise. */
  Distribution outcome(double mean, double variance, double noise);
}
