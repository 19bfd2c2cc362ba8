package io.cavity.likelihood.quantity;

import io.cavity.likelihood.ObservationModel;

/** The likelihood of a number or a time. Its outcomes are in the target's own units. */
public interface Quantity extends ObservationModel {
  Gauge gauge();

  /** Whether the field is standardised, or in the target's units. */
  boolean isScaled();

  /** With a gauge that was saved. */
  Quantity with(Gauge gauge);

  /** At a field N(mean, variance), in a row with so many times the usual noise. */
  Distribution outcome(double mean, double variance, double noise);
}
