package io.cavity.likelihood;

import java.util.Arrays;

/**
 * What each level, or distinct value, of a target means. A row then needs only its level, however
 * many fields there are.
 *
 * @param byField each level's outcome in each field
 * @param strata each level's stratum, counted from 0. Samples and bases draw on every stratum.
 */
public record OutcomeTable(Outcome[][] byField, int[] strata) {
  /** The number of levels. */
  public int size() {
    return strata.length;
  }

  public int stratumCount() {
    return 1 + Arrays.stream(strata).max().orElse(-1);
  }
}
