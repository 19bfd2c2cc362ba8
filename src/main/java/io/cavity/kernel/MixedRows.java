package io.cavity.kernel;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Some rows, and what they become when they take cells from another. Under the default kernel a
 * cell changes one summand of each distance, so a mixed row costs the same however wide the table
 * is. Safe across threads.
 */
public final class MixedRows {
  /** One of the rows, and the different columns that it changes in turn. */
  public record Walk(int row, int[] columns) {}

  private final Columns columns;
  private final double[][] rows;
  private final Map<Gram, List<Lazy<Walker>>> walkers = new ConcurrentHashMap<>();
  private final Lazy<List<Walker>> amongThemselves;

  public MixedRows(Algebra algebra, Covariance covariance, double[][] rows) {
    columns = covariance.columns();
    this.rows = rows;
    amongThemselves =
        new Lazy<>(
            () -> {
              try (Gram own = new Gram(algebra, covariance, rows)) {
                return Arrays.stream(rows).map(row -> Walker.from(own, row)).toList();
              }
            });
  }

  private Walker walker(Gram gram, int row) {
    return walkers
        .computeIfAbsent(
            gram,
            key -> Arrays.stream(rows).map(x -> new Lazy<>(() -> Walker.from(key, x))).toList())
        .get(row)
        .get();
  }

  /** Every row, with the other's cell in one column that is no text. */
  public NewRows all(int column, double[] other) {
    return new NewRows() {
      @Override
      public double[][] get() {
        return Vectors.rows(rows.length, b -> columns.mixed(rows[b], other, column));
      }

      @Override
      public Gram.Cross against(Gram gram) {
        return Walker.suits(gram.covariance())
            ? Walker.cross(gram.algebra(), rows.length, b -> walker(gram, b).with(column, other))
            : NewRows.super.against(gram);
      }

      @Override
      public Matrix among(Algebra algebra, Covariance covariance) {
        return Walker.suits(covariance)
            ? Walker.cross(algebra, rows.length, b -> amongThemselves.get().get(b).without(column))
                .values()
            : NewRows.super.among(algebra, covariance);
      }
    };
  }

  /**
   * The rows that some walks of one length pass through, as each takes the other's cells. They are
   * counted walk after walk, and these are those from one up to, but without, another.
   */
  public NewRows along(List<Walk> walks, double[] other, int from, int to) {
    int length = walks.get(0).columns.length;
    return new NewRows() {
      private double[] at(int position) {
        Walk walk = walks.get(position / length);
        return columns.mixed(
            rows[walk.row], other, Arrays.copyOf(walk.columns, position % length + 1));
      }

      @Override
      public double[][] get() {
        double[][] all = new double[to - from][];
        for (int i = from; i < to; i++) {
          int column = walks.get(i / length).columns[i % length];
          all[i - from] =
              i == from || i % length == 0
                  ? at(i)
                  : columns.mixed(all[i - from - 1], other, column);
        }
        return all;
      }

      @Override
      public Gram.Cross against(Gram gram) {
        if (!Walker.suits(gram.covariance())) {
          return NewRows.super.against(gram);
        }
        Walker[] last = new Walker[1];
        return Walker.cross(
            gram.algebra(),
            to - from,
            j -> {
              Walk walk = walks.get((from + j) / length);
              int step = (from + j) % length;
              int column = walk.columns[step];
              last[0] =
                  columns.isText(column) || (j == 0 && step > 0)
                      ? Walker.from(gram, at(from + j))
                      : (step == 0 ? walker(gram, walk.row) : last[0]).with(column, other);
              return last[0];
            });
      }
    };
  }
}
