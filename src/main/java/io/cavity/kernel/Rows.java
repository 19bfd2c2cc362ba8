package io.cavity.kernel;

/** The geometry of two rows. */
final class Rows {
  private Rows() {}

  static double dot(double[] u, double[] v) {
    double sum = 0;
    for (int c = 0; c < u.length; c++) {
      sum += u[c] * v[c];
    }
    return sum;
  }

  static double squaredDistance(double[] u, double[] v) {
    double sum = 0;
    for (int c = 0; c < u.length; c++) {
      sum += (u[c] - v[c]) * (u[c] - v[c]);
    }
    return sum;
  }
}
