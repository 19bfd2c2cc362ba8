package io.cavity.inference.sparse;

import io.cavity.inference.Observations;
import io.cavity.linalg.Algebra;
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
    double[] totals = shards.sum(new Census(strata));
    return new RemoteRows(shards, totals[strata], Arrays.copyOf(totals, strata));
  }

  private record Census(int strata) implements Pass {
    @Override
    public Sum open(Algebra algebra) {
      double[] totals = new double[strata + 1];
      return new Sum() {
        @Override
        public void add(Observations rows) {
          Vectors.add(totals, 1, rows.weightByStratum(), 0, strata);
          totals[strata] += rows.count();
        }

        @Override
        public double[] total() {
          return totals.clone();
        }
      };
    }
  }
}
