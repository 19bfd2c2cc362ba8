package io.cavity.parameter;

import io.cavity.numerics.Vectors;
import io.cavity.text.Tokens;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The input columns. One may fill several adjacent numbers of a row, as a category does, and those
 * share a length scale.
 *
 * @param categories the names of those with a 0 or 1 for each category. Any other has a quantity
 *     first, and then perhaps flags.
 * @param texts the names of those whose quantity is a length, and whose {@link Tokens} follow all
 *     columns
 */
public record Columns(List<String> names, int[] widths, Set<String> categories, List<String> texts)
    implements Serializable {
  public static final Columns NONE = new Columns(List.of(), new int[0]);

  public Columns(List<String> names, int[] widths) {
    this(names, widths, Set.of());
  }

  public Columns(List<String> names, int[] widths, Set<String> categories) {
    this(names, widths, categories, List.of());
  }

  /**
   * Whether a row has the numbers of these columns, and after them only {@link Tokens} of their
   * texts.
   */
  public boolean fit(double[] row) {
    return Tokens.fit(row, width(), texts.size());
  }

  /** A row as it would be without one of the texts. */
  public double[] withoutText(double[] row, String text) {
    int start = starts()[names.indexOf(text)];
    double[] rest = Tokens.without(row, width(), texts.indexOf(text));
    return Vectors.join(
        Arrays.copyOf(rest, start), Arrays.copyOfRange(rest, start + 1, rest.length));
  }

  public boolean isText(int column) {
    return texts.contains(names.get(column));
  }

  /** A copy of a row that has the cells of some columns from another. */
  public double[] mixed(double[] row, double[] other, int... columns) {
    int[] starts = starts();
    double[] copy = row.clone();
    for (int column : columns) {
      System.arraycopy(other, starts[column], copy, starts[column], widths[column]);
      int text = texts.indexOf(names.get(column));
      if (text >= 0) {
        copy = Tokens.replacing(copy, width(), text, Tokens.in(other, width(), text));
      }
    }
    return copy;
  }

  public int width() {
    return Arrays.stream(widths).sum();
  }

  /** The column of each number of a row. */
  public int[] owners() {
    return IntStream.range(0, widths.length)
        .flatMap(c -> IntStream.range(0, widths[c]).map(k -> c))
        .toArray();
  }

  /** Where each column's numbers begin in a row. */
  public int[] starts() {
    int[] starts = new int[widths.length];
    for (int c = 1; c < starts.length; c++) {
      starts[c] = starts[c - 1] + widths[c - 1];
    }
    return starts;
  }

  /** A value for each number of a row, from one for each column. */
  public double[] spread(double[] byColumn) {
    if (byColumn.length != widths.length) {
      throw new IllegalArgumentException(
          "Expected " + widths.length + " values, one for each column, found " + byColumn.length);
    }
    return Vectors.pick(byColumn, owners());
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
        Vectors.of(width(), c -> Vectors.variance(Vectors.of(rows.length, i -> rows[i][c]))));
  }
}
