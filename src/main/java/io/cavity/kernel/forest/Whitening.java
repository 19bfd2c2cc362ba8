package io.cavity.kernel.forest;

import io.cavity.io.Json;
import io.cavity.linalg.Eigen;
import io.cavity.numerics.Vectors;
import io.cavity.parameter.Columns;
import java.util.List;
import java.util.stream.Stream;

/**
 * The quantities' soft views, each freed of its correlation with the others: z = (C + ε)^−½ w. The
 * difference of two close columns is small in w, and as large as any other in z. Of all whitenings
 * this one keeps each z nearest to its own column, so it can take that column's weight.
 *
 * @param matrix a row for each of {@link Views#quantities}, or none
 */
public record Whitening(double[][] matrix) {
  public static final Whitening NONE = new Whitening(new double[0][]);

  /** ε, below which a direction's variance is not blown up further. */
  private static final double RIDGE = 0.02;

  /** Few rows tell the correlations poorly, so ε grows by this × (quantities/rows)². */
  private static final double RIDGE_IF_SQUARE = 5;

  /** Each row costs the square of this. */
  private static final int MOST_QUANTITIES = 200;

  public static Whitening of(double[][] rows, Columns columns, Views views) {
    int d = views.quantities().length;
    if (d < 2 || d > MOST_QUANTITIES || rows.length == 0) {
      return NONE;
    }
    double ridge = RIDGE + RIDGE_IF_SQUARE * Math.pow((double) d / rows.length, 2);
    List<Eigen> axes = Eigen.of(correlations(rows, columns.starts(), views));
    double total = axes.stream().mapToDouble(axis -> axis.value() / (axis.value() + ridge)).sum();
    double[][] matrix = new double[d][d];
    for (Eigen axis : axes) {
      double gain = Math.sqrt(d / total / (axis.value() + ridge));
      for (int c = 0; c < d; c++) {
        Vectors.add(matrix[c], gain * axis.vector()[c], axis.vector(), 0, d);
      }
    }
    return new Whitening(matrix);
  }

  private static double[][] correlations(double[][] rows, int[] starts, Views views) {
    int[] quantities = views.quantities();
    int d = quantities.length;
    double[][] sums = new double[d][d];
    double[][] centred = new double[d][];
    for (int c = 0; c < d; c++) {
      View view = views.byColumn().get(quantities[c]).orElseThrow();
      int at = starts[quantities[c]];
      double[] soft = Vectors.of(rows.length, i -> view.soft(rows[i][at]));
      double mean = Vectors.mean(soft);
      centred[c] = Vectors.of(soft.length, i -> soft[i] - mean);
      for (int other = 0; other <= c; other++) {
        sums[c][other] = Vectors.dot(centred[c], centred[other]) / rows.length;
        sums[other][c] = sums[c][other];
      }
    }
    return sums;
  }

  int size() {
    return matrix.length;
  }

  /** From the soft view of a row, in which the quantities stand at these places. */
  double[] of(double[] soft, int[] places) {
    double[] white = new double[matrix.length];
    for (int c = 0; c < white.length; c++) {
      Vectors.add(white, soft[places[c]], matrix[c], 0, white.length);
    }
    return white;
  }

  public Json toJson() {
    return Json.of(List.of(matrix), Json::of);
  }

  public static Whitening fromJson(Json json, Views views) {
    double[][] matrix = json.items(Json::numbers).toArray(double[][]::new);
    int d = matrix.length;
    Json.Malformed.unless(
        (d == 0 || d == views.quantities().length)
            && Stream.of(matrix).allMatch(row -> row.length == d),
        "the whitening does not fit the columns");
    return new Whitening(matrix);
  }
}
