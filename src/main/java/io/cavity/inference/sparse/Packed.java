package io.cavity.inference.sparse;

import io.cavity.inference.basis.Triangles;
import io.cavity.inference.basis.WeightedSums;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;

/**
 * A vector of M numbers and a symmetric M × M matrix in one array: the vector, then the lower
 * columns.
 */
final class Packed {
  private Packed() {}

  static int length(int size) {
    return size + size * (size + 1) / 2;
  }

  static double[] of(WeightedSums sums) {
    return of(sums.vector(), sums.matrix());
  }

  static double[] of(double[] vector, Matrix symmetric) {
    return Vectors.join(vector, Vectors.join(Triangles.of(symmetric)));
  }

  /** The whole matrix, both triangles. */
  static Matrix matrix(Algebra algebra, double[] packed, int size) {
    double[][] columns = new double[size][size];
    for (int j = 0, at = size; j < size; at += size - j++) {
      System.arraycopy(packed, at, columns[j], j, size - j);
    }
    Triangles.mirror(columns, size);
    return algebra.matrixOfColumns(size, columns);
  }
}
