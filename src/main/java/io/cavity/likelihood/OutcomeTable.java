package io.cavity.likelihood;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/**
 * What each level, or distinct value, of a target means. A row then needs only its level, however
 * many fields there are.
 *
 * @param byField each level's outcome in each field. Where every row is a level, it is made when it
 *     is asked for.
 * @param strata each level's stratum, counted from 0. Samples and bases draw on every stratum.
 */
public record OutcomeTable(List<IntFunction<Outcome>> byField, int[] strata) {
  public OutcomeTable(Outcome[][] byField, int[] strata) {
    this(
        Arrays.stream(byField).<IntFunction<Outcome>>map(all -> level -> all[level]).toList(),
        strata);
  }

  /** The number of levels. */
  public int size() {
    return strata.length;
  }

  public int stratumCount() {
    return 1 + Arrays.stream(strata).max().orElse(-1);
  }
}
