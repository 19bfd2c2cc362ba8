package io.cavity.likelihood.noise;

import io.cavity.likelihood.RowTerm;

/** A term that gives a quadrature all that it needs of one field at once. */
public interface Pointwise extends RowTerm {
  /** ln p(y | h), as a function of the field h. */
  Log at(double field);

  /** The width of field over which the term is smooth, even where it turns most sharply. */
  default double grain() {
    return Math.sqrt(noise());
  }

  @Override
  default double leastPrecision() {
    return 0;
  }

  /** If not, its product with a Gaussian may have a second peak. */
  default boolean isLogConcave() {
    return true;
  }
}
