package io.cavity.linalg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cavity.Samples;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Both back ends against Commons Math, at sizes on either side of every cut. */
class AlgebraTest {
  private final List<Matrix> open = new ArrayList<>();

  record Case(Backend backend, Precision precision, int n) {
    double tolerance() {
      return precision == Precision.SINGLE ? 1e-4 : 1e-12;
    }
  }

  static Stream<Case> cases() {
    return Stream.of(1, 7, 129, 301)
        .flatMap(
            n ->
                Stream.of(
                    new Case(Backend.OPENBLAS, Precision.DOUBLE, n),
                    new Case(Backend.OPENBLAS, Precision.SINGLE, n),
                    new Case(Backend.EJML, Precision.DOUBLE, n)));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void factorsInvertsAndSquares(Case c) {
    Algebra algebra = Algebra.of(c.backend, 2);
    RealMatrix a = positiveDefinite(c.n);
    CholeskyDecomposition expected = new CholeskyDecomposition(a);
    Matrix m = load(algebra, c, a, true);
    double[] x = Samples.gaussianRows(1, c.n, 3)[0];
    assertClose(c, algebra.symmetricTimes(m, x), a.operate(x));

    assertThat(algebra.cholesky(m)).isTrue();
    assertClose(c, m, expected.getL(), true);
    assertClose(c, algebra.triangularTimes(m, x), expected.getL().operate(x));
    assertClose(c, algebra.triangularTimes(m.transpose(), x), expected.getLT().operate(x));
    algebra.invertTriangular(m);
    assertClose(c, m, MatrixUtils.inverse(expected.getL()), true);
    algebra.squareTriangular(m);
    assertClose(c, m, expected.getSolver().getInverse(), true);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void multipliesAndSolvesThroughEveryKindOfView(Case c) {
    Algebra algebra = Algebra.of(c.backend, 2);
    RealMatrix l = new CholeskyDecomposition(positiveDefinite(c.n)).getL();
    RealMatrix b = MatrixUtils.createRealMatrix(Samples.gaussianRows(c.n, 140, 2));
    Matrix lower = load(algebra, c, l, true);
    for (boolean upper : new boolean[] {false, true}) {
      for (boolean flipped : new boolean[] {false, true}) {
        Matrix t = upper ? lower.transpose() : lower;
        Matrix m =
            flipped
                ? load(algebra, c, b.transpose(), false).transpose()
                : load(algebra, c, b, false);
        algebra.multiplyTriangular(-2, t, m);
        assertClose(c, m, (upper ? l.transpose() : l).multiply(b).scalarMultiply(-2), false);
        algebra.solveTriangular(t, m);
        assertClose(c, m, b.scalarMultiply(-2), false);

        RealMatrix square = b.multiply(b.transpose()).scalarMultiply(4);
        Matrix sum = load(algebra, c, l, true);
        algebra.square(0.5, m, 3, sum);
        assertClose(c, sum, square.scalarMultiply(0.5).add(l.scalarMultiply(3)), true);
        Matrix product = load(algebra, c, l, true);
        algebra.multiply(1, m, m.transpose(), 0, upper ? product.transpose() : product);
        assertClose(c, product, square, false);
        assertClose(c, algebra.times(m, b.getRow(0)), b.scalarMultiply(-2).operate(b.getRow(0)));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void findsNoFactorForANegativeOrMissingPivot(Case c) {
    Algebra algebra = Algebra.of(c.backend, 2);
    for (double pivot : new double[] {-1, Double.NaN}) {
      RealMatrix a = positiveDefinite(c.n);
      a.setEntry(c.n - 1, c.n - 1, pivot);
      assertThat(algebra.cholesky(load(algebra, c, a, true))).isFalse();
    }
  }

  @ParameterizedTest
  @EnumSource(Precision.class)
  void columnsSurviveBeingSpreadOverSlabs(Precision precision) {
    try (Matrix m = new Matrix(new NativeStorage(5, 11, precision, 100), 5, 11)) {
      for (int j = 0; j < 11; j++) {
        m.write(j, 0, new double[] {j, 1, 2, 3, -j});
      }
      assertThat(Algebra.of(Backend.OPENBLAS, 1).times(m.transpose(), new double[] {2, 0, 0, 0, 1}))
          .containsExactly(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10);
      assertThat(m.get(4, 10)).isEqualTo(-10);
    }
  }

  @Test
  void misuseIsAnExceptionRatherThanACrash() {
    Algebra algebra = Algebra.of(Backend.OPENBLAS, 1);
    Matrix m = algebra.matrix(3, 2);
    assertThatThrownBy(() -> algebra.times(m, new double[3]))
        .hasMessage("Expected 3 by 3, found 3 by 2");
    m.close();
    assertThatThrownBy(() -> m.get(0, 0)).hasMessageContaining("closed");
  }

  private static RealMatrix positiveDefinite(int n) {
    RealMatrix x = MatrixUtils.createRealMatrix(Samples.gaussianRows(n, 20, 1));
    return x.multiply(x.transpose())
        .scalarMultiply(1.0 / n)
        .add(MatrixUtils.createRealIdentityMatrix(n));
  }

  /** A view inside a larger matrix of NaN, so that any stray read shows. */
  private Matrix load(Algebra algebra, Case c, RealMatrix values, boolean lowerOnly) {
    int rows = values.getRowDimension();
    int columns = values.getColumnDimension();
    Matrix whole = algebra.matrix(rows + 3, columns + 2, c.precision);
    open.add(whole);
    Matrix view = whole.rows(2, rows + 2).columns(1, columns + 1);
    double[] poison = new double[rows + 3];
    Arrays.fill(poison, Double.NaN);
    for (int j = 0; j < columns + 2; j++) {
      whole.write(j, 0, poison);
    }
    for (int j = 0; j < columns; j++) {
      view.write(j, lowerOnly ? j : 0, values.getColumn(j));
    }
    return view;
  }

  private static void assertClose(Case c, Matrix actual, RealMatrix expected, boolean lowerOnly) {
    double error = 0;
    double size = 0;
    for (int j = 0; j < actual.columns(); j++) {
      for (int i = lowerOnly ? j : 0; i < actual.rows(); i++) {
        error = Math.max(error, Math.abs(actual.get(i, j) - expected.getEntry(i, j)));
        size = Math.max(size, Math.abs(expected.getEntry(i, j)));
      }
    }
    assertThat(error).isLessThan(c.tolerance() * size);
  }

  private static void assertClose(Case c, double[] actual, double[] expected) {
    var reference = MatrixUtils.createRealVector(expected);
    assertThat(reference.getDistance(MatrixUtils.createRealVector(actual)))
        .isLessThan(c.tolerance() * reference.getNorm());
  }

  @AfterEach
  void free() {
    open.forEach(Matrix::close);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void oneColumnIsMultipliedAndSolvedAsManyAre(Case c) {
    Algebra algebra = Algebra.of(c.backend, 2);
    RealMatrix l = new CholeskyDecomposition(positiveDefinite(c.n)).getL();
    RealMatrix b = MatrixUtils.createRealMatrix(Samples.gaussianRows(c.n, 1, 2));
    for (boolean upper : new boolean[] {false, true}) {
      Matrix t = upper ? load(algebra, c, l, true).transpose() : load(algebra, c, l, true);
      Matrix m = load(algebra, c, b, false);
      algebra.multiplyTriangular(1, t, m);
      assertClose(c, m, (upper ? l.transpose() : l).multiply(b), false);
      algebra.solveTriangular(t, m);
      assertClose(c, m, b, false);
      Matrix full = load(algebra, c, l, false);
      algebra.multiply(3, upper ? full.transpose() : full, load(algebra, c, b, false), 0.5, m);
      assertClose(
          c,
          m,
          (upper ? l.transpose() : l).multiply(b).scalarMultiply(3).add(b.scalarMultiply(0.5)),
          false);
    }
  }
}
