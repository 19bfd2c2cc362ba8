package io.cavity.inference.basis;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.Arrays;

/** Moves between a lower triangle, whose columns start at the diagonal, and whole columns. */
public final class Triangles {
  private Triangles() {}

  /** The lower triangle of the leading square of this size. */
  public static double[][] pack(double[][] columns, int size) {
    return Vectors.rows(size, j -> Arrays.copyOfRange(columns[j], j, size));
  }

  public static double[][] of(Matrix square) {
    double[] column = new double[square.rows()];
    double[][] triangle = new double[column.length][];
    for (int j = 0; j < column.length; j++) {
      square.read(j, j, column);
      triangle[j] = Arrays.copyOfRange(column, j, column.length);
    }
    return triangle;
  }

  public static Matrix matrix(Algebra algebra, double[][] triangle) {
    return algebra.matrixOfColumns(triangle.length, lower(triangle));
  }

  /** With zeros above the diagonal. */
  public static double[][] lower(double[][] triangle) {
    int size = triangle.length;
    double[][] columns = new double[size][size];
    for (int j = 0; j < size; j++) {
      System.arraycopy(triangle[j], 0, columns[j], j, size - j);
    }
    return columns;
  }

  public static double[][] symmetric(double[][] triangle) {
    double[][] columns = lower(triangle);
    mirror(columns, columns.length);
    return columns;
  }

  /** Copies the lower triangle of the leading square over the upper. */
  public static void mirror(double[][] columns, int size) {
    for (int j = 0; j < size; j++) {
      for (int i = 0; i < j; i++) {
        columns[j][i] = columns[i][j];
      }
    }
  }

  /** x ← L⁻¹x, for whole columns of L and an x that is zero before {@code first}. */
  public static double[] solve(double[][] columns, double[] x, int first) {
    for (int j = first; j < x.length; j++) {
      x[j] /= columns[j][j];
      Vectors.add(x, -x[j], columns[j], j + 1, x.length);
    }
    return x;
  }

  /** Column j of L⁻¹, for the leading square of this size. */
  public static double[] inverseColumn(double[][] columns, int j, int size) {
    return solve(columns, Vectors.of(size, i -> i == j ? 1 : 0), j);
  }

  /** The same columns in a square of another size, cut off or padded with zeros. */
  public static double[][] resized(double[][] columns, int size) {
    return Vectors.rows(
        size, j -> j < columns.length ? Arrays.copyOf(columns[j], size) : new double[size]);
  }

  /** L⁻ᵀx, for whole columns of L and its leading square of this size. */
  public static double[] solveTransposed(double[][] columns, double[] x, int size) {
    double[] result = new double[size];
    for (int j = size - 1; j >= 0; j--) {
      result[j] = (x[j] - Vectors.dot(columns[j], result, j + 1, size)) / columns[j][j];
    }
    return result;
  }
}
