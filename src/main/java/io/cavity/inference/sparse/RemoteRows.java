package io.cavity.inference.sparse;

import io.cavity.numerics.Vectors;
import java.util.Arrays;

/**
 * Training rows that are not in this process.
 *
 * @param count how many there are
 */
public record RemoteRows(Shards shards, double count, double[] weightByStratum) {
  /** This takes one pass over them. */
  public static RemoteRows counted(Shards shards, int strata) {
    Pass census =
        algebra ->
            Pass.summing(
                rows ->
                    Vectors.join(
                        Arrays.copyOf(rows.weightByStratum(), strata), new double[] {rows.count()}),
                () -> {});
    double[] totals = Arrays.copyOf(shards.sum(census), strata + 1);
    return new RemoteRows(shards, totals[strata], Arrays.copyOf(totals, strata));
  }
}
