package io.cavity.kernel;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;

/**
 * Rows as one term of a kernel sees them: u = (x − origin)/ℓ.
 *
 * @param points u, row by row
 * @param matrix the same, with a column for each row
 * @param norms ‖u‖²
 */
record ScaledRows(double[][] points, Matrix matrix, double[] norms) {
  static ScaledRows of(Algebra algebra, double[][] rows, double[] origin, Covariance.Term term) {
    double[][] points = new double[rows.length][origin.length];
    double[] norms = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      for (int c = 0; c < origin.length; c++) {
        points[i][c] = (rows[i][c] - origin[c]) / term.lengthScale(c);
      }
      norms[i] = Rows.dot(points[i], points[i]);
    }
    return new ScaledRows(points, algebra.matrixOfColumns(origin.length, points), norms);
  }

  int count() {
    return points.length;
  }
}
