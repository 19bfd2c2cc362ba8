package io.cavity.inference.sparse;

import io.cavity.inference.Observations;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.Arrays;

/**
 * Training rows that are not in this process.
 *
 * @param count how many there are
 * @param masses the weight of those of each class
 */
public record RemoteRows(Shards shards, double count, double[] masses) {
  /** This takes one pass over them. */
  public static RemoteRows counted(Shards shards, int classes) {
    double[] totals = shards.sum(new Census(classes));
    return new RemoteRows(shards, totals[classes], Arrays.copyOf(totals, classes));
  }

  private record Census(int classes) implements Pass {
    @Override
    public Sum open(Algebra algebra) {
      double[] totals = new double[classes + 1];
      return new Sum() {
        @Override
        public void add(Observations rows) {
          Vectors.add(totals, 1, rows.masses(), 0, classes);
          totals[classes] += rows.count();
        }

        @Override
        public double[] total() {
          return totals.clone();
        }
      };
    }
  }
}
