package io.cavity.inference.sparse;

import io.cavity.inference.Observations;
import io.cavity.linalg.Algebra;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Rows in this process. They are cut into parts by their number alone, and the parts are added in
 * order, so the threads never change a result.
 */
public record LocalShards(Algebra algebra, Observations rows) implements Shards {
  /** Each part sets up O(M²) numbers, which this many rows repay. */
  private static final int LEAST_PART = 4096;

  private static final int MOST_PARTS = 64;

  @Override
  public double[] sum(Pass pass) {
    return sum(
        (part, first) -> {
          try (Pass.Sum sum = pass.open(algebra)) {
            sum.add(part);
            return sum.total();
          }
        });
  }

  /**
   * A task is given the rows of a part, and the number of the first. A few run at a time, since
   * each total may be large.
   */
  double[] sum(BiFunction<Observations, Integer, double[]> task) {
    int parts = parts();
    int wave = 2 * algebra.workers().threads();
    double[] total = new double[0];
    for (int from = 0; from < parts; from += wave) {
      int offset = from;
      List<double[]> totals =
          algebra.workers().map(Math.min(wave, parts - from), i -> run(task, offset + i));
      for (double[] part : totals) {
        total = total.length == 0 ? part : Vectors.plus(total, 1, part);
      }
    }
    return total;
  }

  /** What a task gives for the rows of each part, in order. */
  <T> List<T> map(Function<Observations, T> task) {
    return algebra.workers().map(parts(), part -> run((some, first) -> task.apply(some), part));
  }

  private int parts() {
    return rows.count() < LEAST_PART / 4
        ? 1
        : (int) Vectors.clamp(2 * Math.floor(rows.count() / (2.0 * LEAST_PART)), 2, MOST_PARTS);
  }

  private <T> T run(BiFunction<Observations, Integer, T> task, int part) {
    int from = (int) ((long) rows.count() * part / parts());
    int to = (int) ((long) rows.count() * (part + 1) / parts());
    return task.apply(rows.slice(from, to), from);
  }
}
