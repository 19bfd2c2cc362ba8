package io.cavity.parameter;

import io.cavity.numerics.Vectors;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * The input columns. One may fill several adjacent numbers of a row, as a category does, and those
 * share a length scale.
 */
public record Columns(List<String> names, int[] widths) implements Serializable {
  public static final Columns NONE = new Columns(List.of(), new int[0]);

  public int width() {
    return Arrays.stream(widths).sum();
  }

  /** A value for each number of a row, from one for each column. */
  public double[] spread(double[] byColumn) {
    if (byColumn.length != widths.length) {
      throw new IllegalArgumentException(
          "Expected " + widths.length + " values, one for each column, found " + byColumn.length);
    }
    double[] byNumber = new double[width()];
    for (int c = 0, at = 0; c < widths.length; at += widths[c++]) {
      Arrays.fill(byNumber, at, at + widths[c], byColumn[c]);
    }
    return byNumber;
  }

  /** The sum for each column, of a value for each number of a row. */
  public double[] gather(double[] byNumber) {
    double[] byColumn = new double[widths.length];
    for (int c = 0, at = 0; c < widths.length; at += widths[c++]) {
      byColumn[c] = Arrays.stream(byNumber, at, at + widths[c]).sum();
    }
    return byColumn;
  }

  /** How much each column varies over the rows: the sum of its numbers' variances. */
  public double[] variances(double[][] rows) {
    return gather(
        Vectors.of(
            width(),
            c -> {
              double mean = Vectors.sum(rows.length, i -> rows[i][c]) / rows.length;
              return Vectors.sum(rows.length, i -> Math.pow(rows[i][c] - mean, 2)) / rows.length;
            }));
  }
}
