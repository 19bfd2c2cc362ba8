package io.cavity.inference;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.Arrays;

/** Moves between a lower triangle, whose columns start at the diagonal, and whole columns. */
final class Triangles {
  private Triangles() {}

  /** The lower triangle of the leading square of this size. */
  static double[][] pack(double[][] columns, int size) {
    double[][] triangle = new double[size][];
    Arrays.setAll(triangle, j -> Arrays.copyOfRange(columns[j], j, size));
    return triangle;
  }

  static double[][] of(Matrix square) {
    double[] column = new double[square.rows()];
    double[][] triangle = new double[column.length][];
    for (int j = 0; j < column.length; j++) {
      square.read(j, j, column);
      triangle[j] = Arrays.copyOfRange(column, j, column.length);
    }
    return triangle;
  }

  static Matrix matrix(Algebra algebra, double[][] triangle) {
    return algebra.matrixOfColumns(triangle.length, lower(triangle));
  }

  /** With zeros above the diagonal. */
  static double[][] lower(double[][] triangle) {
    int size = triangle.length;
    double[][] columns = new double[size][size];
    for (int j = 0; j < size; j++) {
      System.arraycopy(triangle[j], 0, columns[j], j, size - j);
    }
    return columns;
  }

  static double[][] symmetric(double[][] triangle) {
    double[][] columns = lower(triangle);
    mirror(columns, columns.length);
    return columns;
  }

  /** Copies the lower triangle of the leading square over the upper. */
  static void mirror(double[][] columns, int size) {
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < j; i++) {
        columns[j][i] = columns[i][j];
      }
    }
  }

  /** The same columns in a square of another size, cut off or padded with zeros. */
  static double[][] resized(double[][] columns, int size) {
    double[][] square = new double[size][];
    Arrays.setAll(
        square, j -> j < columns.length ? Arrays.copyOf(columns[j], size) : new double[size]);
    return square;
  }
}
