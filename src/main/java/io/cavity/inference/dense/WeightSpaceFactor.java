package io.cavity.inference.dense;

import io.cavity.kernel.matrix.Slopes;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import org.jspecify.annotations.Nullable;

/** R = T − T FᵀA⁻¹F T with T = diag τ, through the Cholesky root of A = I + F T Fᵀ. */
record WeightSpaceFactor(WeightSpacePrior prior, double[] precisions, Matrix root)
    implements Factor {
  @Override
  public double[] solve(double[] x) {
    Algebra algebra = prior.algebra;
    double[] weights = algebra.times(prior.features, x);
    try (Matrix column = algebra.matrixOfColumns(weights.length, new double[][] {weights})) {
      divideByPrecision(column);
      column.read(0, 0, weights);
    }
    double[] field = algebra.times(prior.features.transpose(), weights);
    return Vectors.of(x.length, i -> x[i] - precisions[i] * field[i]);
  }

  private void divideByPrecision(Matrix b) {
    prior.algebra.solveTriangular(root, b);
    prior.algebra.solveTriangular(root.transpose(), b);
  }

  @Override
  public double logDeterminant() {
    return 2 * Vectors.sum(root.rows(), c -> Math.log(root.get(c, c)));
  }

  @Override
  public double[] cavityVariances() {
    double[] variances = prior.posteriorVariances(root);
    return Vectors.of(
        variances.length,
        i -> {
          double rest = 1 - precisions[i] * variances[i];
          return rest > 0 ? variances[i] / rest : Double.POSITIVE_INFINITY;
        });
  }

  @Override
  public Slopes slopes(double[] weights, double @Nullable [] w) {
    try (Matrix response = prior.weighted(precisions)) {
      divideByPrecision(response); // F R = A⁻¹F T
      double[] ones = Vectors.of(weights.length, i -> 1);
      double[] curvatures = WeightSpacePrior.rowProducts(response, prior.features, ones);
      if (w != null) {
        curvatures = Vectors.minus(curvatures, WeightSpacePrior.rowProducts(response, response, w));
      }
      return prior.slopesFrom(weights, curvatures);
    }
  }

  @Override
  public void close() {
    root.close();
  }
}
