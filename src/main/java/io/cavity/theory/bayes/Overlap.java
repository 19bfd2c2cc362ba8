package io.cavity.theory.bayes;

/**
 * The overlap q of two draws from the posterior, kept in a form that is exact near both 0 and 1.
 *
 * @param depth −ln(1 − q)
 */
record Overlap(double depth) {
  /** The inverse of {@link #bayesAngle}. */
  static Overlap ofBayesAngle(double angle) {
    return new Overlap(Math.abs(2 * Math.log(Math.sin(angle))));
  }

  /** The inverse of {@link #gibbsAngle}. */
  static Overlap ofGibbsAngle(double angle) {
    return new Overlap(Math.abs(Math.log(2) + 2 * Math.log(Math.sin(angle / 2))));
  }

  /** The overlap q itself. */
  double value() {
    return -Math.expm1(-depth);
  }

  /** The posterior variance of a weight, V = 1 − q. */
  double variance() {
    return Math.exp(-depth);
  }

  /** √V, which underflows much later than V. */
  double spread() {
    return Math.exp(-depth / 2);
  }

  /** γ = √(q/(1 − q)). */
  double sharpness() {
    return Math.sqrt(Math.expm1(depth));
  }

  /** acos √q, between the mean weights and the teacher's. */
  double bayesAngle() {
    return Math.atan2(spread(), Math.sqrt(value()));
  }

  /** acos q, between one draw and the teacher. */
  double gibbsAngle() {
    return Math.atan2(spread() * Math.sqrt(1 + value()), value());
  }
}
