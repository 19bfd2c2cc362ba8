package io.cavity.inference.sparse;

import io.cavity.linalg.Algebra;
import java.util.Arrays;

/**
 * Training rows that are not in this process.
 *
 * @param counts how many of them each class has
 */
public record RemoteRows(Shards shards, double[] counts) {
  /** This takes one pass over them. */
  public static RemoteRows counted(Shards shards, int classes) {
    return new RemoteRows(shards, shards.sum(new ClassCounts(classes)));
  }

  private record ClassCounts(int classes) implements Pass {
    @Override
    public Sum open(Algebra algebra) {
      double[] counts = new double[classes];
      return new Sum() {
        @Override
        public void add(double[][] rows, int[] labels) {
          Arrays.stream(labels).forEach(label -> counts[label]++);
        }

        @Override
        public double[] total() {
          return counts.clone();
        }
      };
    }
  }
}
