package io.cavity.linalg;

import java.util.Arrays;

/**
 * The operations that a back end supplies, each on the calling thread. Shapes are already checked
 * and not empty. A triangular T is a lower triangle or a transposed view of one.
 */
interface Blas {

  Storage allocate(int rows, int columns, Precision precision);

  /** C ← α A B + β C. */
  void multiply(double alpha, Matrix a, Matrix b, double beta, Matrix c);

  /** C ← α A Aᵀ + β C, in the lower triangle. */
  void square(double alpha, Matrix a, double beta, Matrix c);

  /** B ← α T B. */
  void multiplyTriangular(double alpha, Matrix t, Matrix b);

  /** B ← T⁻¹ B. */
  void solveTriangular(Matrix t, Matrix b);

  /** A ← L where A = L Lᵀ; false if A is not positive definite. */
  boolean cholesky(Matrix a);

  /** L ← L⁻¹. */
  void invertTriangular(Matrix l);

  /** L ← Lᵀ L, in the lower triangle. */
  void squareTriangular(Matrix l);

  /** Writes α times one column into one of another matrix of the same precision. */
  default void copyColumn(double alpha, Matrix from, int column, Matrix to, int target) {
    double[] numbers = new double[from.rows()];
    from.read(column, 0, numbers);
    Arrays.setAll(numbers, i -> alpha * numbers[i]);
    to.write(target, 0, numbers);
  }

  /** The sum of the squares in a column. */
  default double squares(Matrix a, int column) {
    double[] numbers = new double[a.rows()];
    a.read(column, 0, numbers);
    double sum = 0;
    for (double number : numbers) {
      sum += number * number;
    }
    return sum;
  }

  /** The product A x with a vector. */
  double[] times(Matrix a, double[] x);

  /** A x, for a symmetric A. */
  double[] symmetricTimes(Matrix a, double[] x);

  /** The product T x, for a triangular T. */
  double[] triangularTimes(Matrix t, double[] x);
}
