package io.cavity.inference.dense;

import io.cavity.inference.Method;
import io.cavity.kernel.Kernel;
import io.cavity.likelihood.Probit;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * The equations exactly as printed, with explicit inverses. It shares no algebra with the solver.
 */
record Textbook(RealMatrix k, double[] y, double noise, double flip) {
  private static final NormalDistribution NORMAL = new NormalDistribution(null, 0, 1);

  static Textbook of(
      Kernel kernel, double variance, double[][] rows, double[] y, Probit likelihood) {
    double[][] k = new double[rows.length][];
    Arrays.setAll(k, i -> Vectors.of(rows.length, j -> variance * kernel.value(rows[i], rows[j])));
    return new Textbook(MatrixUtils.createRealMatrix(k), y, likelihood.noise(), likelihood.flip());
  }

  double[] cavityMeans(double[] a, double[] lambda) {
    double[] field = k.operate(a);
    return Vectors.of(a.length, i -> field[i] - lambda[i] * a[i]);
  }

  double z(int i, double m, double lambda) {
    return flip
        + (1 - 2 * flip) * NORMAL.cumulativeProbability(y[i] * m / Math.sqrt(lambda + noise));
  }

  double g(int i, double m, double lambda) {
    double sd = Math.sqrt(lambda + noise);
    return y[i] * (1 - 2 * flip) * NORMAL.density(m / sd) / (z(i, m, lambda) * sd);
  }

  double tau(int i, double m, double lambda) {
    double g = g(i, m, lambda);
    double r = g * (g + m / (lambda + noise));
    return r / (1 - lambda * r);
  }

  /** R = (I + τK)⁻¹ τ. */
  RealMatrix response(double[] tau) {
    return MatrixUtils.inverse(onePlus(tau)).multiply(MatrixUtils.createRealDiagonalMatrix(tau));
  }

  /** 1/R_ii − 1/τ_i, by really leaving each site out. */
  double[] leaveOneOutVariances(double[] tau) {
    return Vectors.of(
        tau.length,
        i -> {
          double[] others = tau.clone();
          others[i] = 0;
          return k.getEntry(i, i)
              - k.getRowVector(i).dotProduct(response(others).operate(k.getColumnVector(i)));
        });
  }

  double[] cavityVariances(Method method, double[] tau) {
    return switch (method) {
      case ONLINE, SPARSE, LAPLACE, EXACT ->
          throw new IllegalArgumentException("not a dense mean field");
      case NAIVE -> Vectors.of(y.length, i -> k.getEntry(i, i));
      case TAP -> leaveOneOutVariances(tau);
      case ENSEMBLE -> {
        RealMatrix p = MatrixUtils.inverse(noisy());
        yield Vectors.of(y.length, i -> 1 / p.getEntry(i, i) - noise);
      }
    };
  }

  double logEvidence(Method method, double[] a, double[] lambda, double[] tau) {
    double[] m = cavityMeans(a, lambda);
    double e0 =
        Vectors.sum(a.length, i -> Math.log(z(i, m[i], lambda[i])) + lambda[i] * a[i] * a[i] / 2)
            - Vectors.dot(a, k.operate(a)) / 2;
    return switch (method) {
      case ONLINE, SPARSE, LAPLACE, EXACT ->
          throw new IllegalArgumentException("not a dense mean field");
      case NAIVE -> e0;
      case ENSEMBLE ->
          e0 + (Vectors.sum(a.length, i -> Math.log(lambda[i] + noise)) - logDet(noisy())) / 2;
      case TAP ->
          e0
              + (Vectors.sum(a.length, i -> Math.log1p(lambda[i] * tau[i])) - logDet(onePlus(tau)))
                  / 2;
    };
  }

  private RealMatrix noisy() {
    return k.add(MatrixUtils.createRealIdentityMatrix(y.length).scalarMultiply(noise));
  }

  private RealMatrix onePlus(double[] tau) {
    return MatrixUtils.createRealDiagonalMatrix(tau)
        .multiply(k)
        .add(MatrixUtils.createRealIdentityMatrix(tau.length));
  }

  private static double logDet(RealMatrix m) {
    return Math.log(new LUDecomposition(m).getDeterminant());
  }
}
