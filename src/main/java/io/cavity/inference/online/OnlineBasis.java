package io.cavity.inference.online;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.Triangles;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Validity;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Basis rows that come and go, with the Cholesky factor L of their covariance.
 *
 * <p>Each basis row stands for its field plus a sliver δ of its label's noise. That keeps L well
 * conditioned even for repeated rows, and unlike jitter it changes no result: the label depends on
 * the field only through field plus noise.
 */
final class OnlineBasis {
  /** δ, as a share of the row's prior variance. */
  private static final double SLIVER = 1e-9;

  /** Rounding cannot make a residual more negative than this share of the prior variance. */
  private static final double ROUNDING = 1e-3;

  /**
   * A row as the basis sees it.
   *
   * @param features f = L⁻¹k_M(x)
   * @param residual γ = k(x, x) − ‖f‖²
   * @param sliver δ
   */
  record Projection(double[] row, double[] features, double residual, double sliver) {
    /** The row's feature on its own weight, were it to join the basis. */
    double ownFeature() {
      return Math.sqrt(residual + sliver);
    }
  }

  private final List<double[]> rows;
  private final List<Covariance.Point> points = new ArrayList<>();
  private Covariance covariance;

  /** The columns of L, with room to grow. */
  private double[][] root;

  /** The diagonal of K_MM⁻¹: how well the other basis rows pin each one down. */
  private double[] redundancies;

  OnlineBasis(Basis start, double[] redundancies) {
    this.rows = new ArrayList<>(Arrays.asList(start.rows()));
    this.root = Triangles.lower(start.root());
    this.redundancies = redundancies.clone();
    covariance = start.covariance();
    rows.forEach(row -> points.add(covariance.point(row)));
  }

  Covariance covariance() {
    return covariance;
  }

  int size() {
    return rows.size();
  }

  Basis snapshot() {
    return new Basis(covariance, rows.toArray(double[][]::new), Triangles.pack(root, size()));
  }

  double[] redundancies() {
    return Arrays.copyOf(redundancies, size());
  }

  /** Puts the rows in a wider layout, which must leave their covariances as they were. */
  void widen(Covariance wider, UnaryOperator<double[]> layout) {
    covariance = wider;
    rows.replaceAll(layout);
    points.clear();
    rows.forEach(row -> points.add(covariance.point(row)));
  }

  void reserve(int room) {
    root = Triangles.resized(root, room);
    redundancies = Arrays.copyOf(redundancies, room);
  }

  Projection project(double[] row) {
    Covariance.Point point = covariance.point(row);
    double variance = covariance.between(point, point);
    double[] features =
        Triangles.solve(root, Vectors.of(size(), m -> covariance.between(points.get(m), point)), 0);
    double residual = variance - Vectors.sumOfSquares(features, 0, size());
    Validity.requireNoOverflow(covariance, Double.isFinite(residual) ? variance : Double.NaN);
    if (residual < -ROUNDING * Math.abs(variance)) {
      throw new InputException(
          Code.INVALID_KERNEL,
          "The kernel '%s' is not a valid covariance on these rows. Correct it, or choose another {kernel}.",
          covariance.formula());
    }
    return new Projection(row, features, Math.max(0, residual), SLIVER * variance);
  }

  void add(Projection newcomer) {
    int last = size();
    double own = newcomer.ownFeature();
    double[] through = coefficients(newcomer.features);
    for (int m = 0; m < last; m++) {
      root[m][last] = newcomer.features[m];
      redundancies[m] += through[m] * through[m] / (own * own);
    }
    root[last][last] = own;
    redundancies[last] = 1 / (own * own);
    rows.add(newcomer.row);
    points.add(covariance.point(newcomer.row));
  }

  /** For each basis row, the squared part of these mean weights that no other row can carry. */
  double[] contributions(double[] weights) {
    double[] a = coefficients(weights);
    return Vectors.of(size(), m -> a[m] * a[m] / redundancies[m]);
  }

  /**
   * Drops a row. That leaves L one step off triangular, and the rotations that mend it bring the
   * weight that only this row had to the end.
   */
  Rotations remove(int index) {
    int last = size() - 1;
    double[] alone = Triangles.inverseColumn(root, index, size());
    double length = Vectors.sumOfSquares(alone, index, size());
    double[] shared = coefficients(alone);
    for (int m = 0; m <= last; m++) {
      redundancies[m] -= shared[m] * shared[m] / length;
      System.arraycopy(root[m], index + 1, root[m], index, last - index);
    }
    System.arraycopy(redundancies, index + 1, redundancies, index, last - index);
    rows.remove(index);
    points.remove(index);

    Rotations rotations = new Rotations(index, new double[last - index], new double[last - index]);
    for (int j = index; j < last; j++) {
      double diagonal = Math.sqrt(root[j][j] * root[j][j] + root[j + 1][j] * root[j + 1][j]);
      rotations.cosines()[j - index] = root[j][j] / diagonal;
      rotations.sines()[j - index] = root[j + 1][j] / diagonal;
      rotations.apply(j - index, root, j, last);
      root[j + 1][j] = 0;
    }
    for (int m = 0; m < last; m++) { // the subtraction above can cancel; this bound always holds
      redundancies[m] = Math.max(redundancies[m], 1 / (root[m][m] * root[m][m]));
    }
    return rotations;
  }

  /** L⁻ᵀw: the same field as a sum of kernel functions. */
  private double[] coefficients(double[] weights) {
    return Triangles.solveTransposed(root, weights, size());
  }
}
