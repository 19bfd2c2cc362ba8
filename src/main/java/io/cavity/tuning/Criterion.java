package io.cavity.tuning;

import java.util.Locale;

/** What chooses the hyperparameters that are not given. */
public enum Criterion {
  /** The evidence, with weak priors that keep it from running off on separable or wide tables. */
  EVIDENCE,
  /** The evidence alone. */
  PLAIN_EVIDENCE,
  /** The log loss of the built-in leave-one-out estimate. */
  LOO,
  /** Nothing: the length scale is √d, the variance 1 and the bias 0. */
  NONE,
  /**
   * The count of errors of the built-in leave-one-out estimate, as in the papers. Its log loss
   * settles a tie.
   */
  LOO_ERRORS;

  /** The name in options, output and model files. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
