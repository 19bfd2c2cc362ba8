package io.cavity.table.encoding;

import java.util.List;
import java.util.Optional;

/** How a {@link Scale} is fitted. */
public enum ScaleRule {
  /** Values pass unchanged, and a missing one takes the mean. */
  NONE,
  /** Standardised about the mean, which a missing value takes. */
  MEAN,
  /**
   * The same about the median, which no wild cell moves. Every column with a gap marks its gaps.
   */
  MEDIAN;

  /** That by which these were fitted, if any shows it. Dates are standardised under every rule. */
  static Optional<ScaleRule> of(List<FittedFeature> features) {
    return features.stream()
        .filter(feature -> feature instanceof ScaledFeature && !(feature instanceof DateFeature))
        .map(FittedFeature::rule)
        .findFirst();
  }
}
