package io.cavity.inference.dense;

import io.cavity.inference.Change;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.kernel.ScaledKernel;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The perceptron kernel as K = FᵀF, where each row has the features f = (√s x/ℓ, √b). A round costs
 * O(n d²), and no n × n matrix is made.
 */
final class WeightSpacePrior extends Prior {

  /** F, with a column for each row. */
  private final Matrix features;

  private final ScaledKernel kernel;
  private final double[] variances;

  WeightSpacePrior(GaussianProcess process, double[][] rows) {
    super(process);

    Covariance covariance = process.covariance();
    Covariance.Term term = covariance.terms().get(0);
    kernel = (ScaledKernel) term.function();
    int d = rows[0].length;
    double[] scales = Vectors.of(d, c -> Math.sqrt(term.variance()) / kernel.lengthScale(c));
    double[][] columns = new double[rows.length][];
    for (int i = 0; i < rows.length; i++) {
      double[] row = rows[i];
      columns[i] =
          Vectors.of(d + 1, c -> c < d ? scales[c] * row[c] : Math.sqrt(covariance.bias()));
    }
    variances = Vectors.of(rows.length, i -> Vectors.dot(columns[i], columns[i]));
    features = algebra.matrixOfColumns(d + 1, columns);
  }

  @Override
  double[] variances() {
    return variances;
  }

  @Override
  double[] times(double[] x) {
    return algebra.times(features.transpose(), algebra.times(features, x));
  }

  @Override
  Optional<Factor> factor(double[] precisions, Precision digits) {
    return precisionRoot(precisions).map(root -> new WeightSpaceFactor(precisions, root));
  }

  /** Its features are the perceptron's own, w is F a, and C is the weights' covariance A⁻¹. */
  Predictor predictor(List<Solution> solutions) {
    Predictor.Features own =
        new Predictor.Features(
            rows -> new WeightSpacePrior(process, rows.get()).cross(),
            Predictor.Base.NONE,
            () -> {});
    return new Predictor(process, own, solutions.size(), k -> part(solutions.get(k)));
  }

  private Gram.Cross cross() {
    return new Gram.Cross(features, variances());
  }

  private Predictor.Part part(Solution solution) {
    Matrix root = precisionRoot(solution.precisions()).orElseThrow(process::stuck);
    UnaryOperator<Matrix> whitened =
        f -> {
          Matrix x = algebra.copy(f);
          algebra.solveTriangular(root, x);
          return x;
        };
    return new Predictor.Part(
        algebra.times(features, solution.weights()),
        new Change.Squares(algebra, whitened, 0),
        root);
  }

  /** L, where L Lᵀ = A = I + F diag(τ) Fᵀ is the posterior precision of the weights. */
  private Optional<Matrix> precisionRoot(double[] precisions) {
    int size = features.rows();
    Matrix root = algebra.zeros(size, size);
    root.addToDiagonal(1);
    try (Matrix weighted = weighted(precisions)) {
      algebra.multiply(1, weighted, features.transpose(), 1, root);
    }
    if (!algebra.cholesky(root)) {
      root.close();
      return Optional.empty();
    }
    return Optional.of(root);
  }

  /** F diag(w), as a new matrix. */
  private Matrix weighted(double[] w) {
    Matrix weighted = algebra.matrix(features.rows(), features.columns());
    double[] column = new double[features.rows()];
    for (int i = 0; i < w.length; i++) {
      features.read(i, 0, column);
      weighted.write(i, 0, Vectors.times(w[i], column));
    }
    return weighted;
  }

  @Override
  int factorCost() {
    return features.rows() / 8;
  }

  @Override
  Slopes slopes(double[] weights, double[] stiffnesses) {
    return slopesFrom(weights, rowProducts(features, features, stiffnesses));
  }

  /** The slopes, given the diagonal of F G Fᵀ. Each feature's prior variance goes as s/ℓ², or b. */
  private Slopes slopesFrom(double[] weights, double[] curvatures) {
    double[] mean = algebra.times(features, weights);
    double[] byFeature = Vectors.of(mean.length, c -> (mean[c] * mean[c] - curvatures[c]) / 2);
    int d = mean.length - 1;
    double variance = Vectors.sum(d, c -> byFeature[c]);
    double[] lengthScales = kernel.gather(Vectors.of(d, c -> -2 * byFeature[c]));
    double[] all = Vectors.join(lengthScales, new double[] {variance, byFeature[d]});
    return new Slopes(all, variance + byFeature[d]);
  }

  /** The diagonal of X diag(w) Yᵀ. */
  private static double[] rowProducts(Matrix x, Matrix y, double[] w) {
    double[] sums = new double[x.rows()];
    double[] left = new double[x.rows()];
    double[] right = new double[x.rows()];
    for (int i = 0; i < w.length; i++) {
      x.read(i, 0, left);
      y.read(i, 0, right);
      for (int c = 0; c < sums.length; c++) {
        sums[c] += w[i] * left[c] * right[c];
      }
    }
    return sums;
  }

  @Override
  public void close() {
    features.close();
  }

  /** R = T − T FᵀA⁻¹F T with T = diag τ, through the Cholesky root of A = I + F T Fᵀ. */
  private final class WeightSpaceFactor implements Factor {
    private final double[] precisions;
    private final Matrix root;

    WeightSpaceFactor(double[] precisions, Matrix root) {
      this.precisions = precisions;
      this.root = root;
    }

    @Override
    public double[] solve(double[] x) {
      double[] weights = algebra.times(features, x);
      try (Matrix column = algebra.column(weights)) {
        divideByPrecision(column);
        column.read(0, 0, weights);
      }
      double[] field = algebra.times(features.transpose(), weights);
      return Vectors.of(x.length, i -> x[i] - precisions[i] * field[i]);
    }

    private void divideByPrecision(Matrix b) {
      algebra.solveTriangular(root, b);
      algebra.solveTriangular(root.transpose(), b);
    }

    @Override
    public double logDeterminant() {
      return 2 * Vectors.sum(root.rows(), c -> Math.log(root.get(c, c)));
    }

    @Override
    public double[] cavityVariances() {
      try (Matrix whitened = algebra.matrix(features.rows(), features.columns())) {
        features.copyTo(whitened);
        algebra.solveTriangular(root, whitened);
        double[] posterior = algebra.columnSquares(whitened); // fᵀA⁻¹f
        double[] rest = Vectors.of(posterior.length, i -> 1 - precisions[i] * posterior[i]);
        return Vectors.of(
            rest.length, i -> rest[i] > 0 ? posterior[i] / rest[i] : Double.POSITIVE_INFINITY);
      }
    }

    @Override
    public Slopes slopes(double[] weights, double @Nullable [] w) {
      try (Matrix response = weighted(precisions)) {
        divideByPrecision(response); // F R = A⁻¹F T
        double[] ones = Vectors.of(weights.length, i -> 1);
        double[] curvatures = rowProducts(response, features, ones);
        if (w != null) {
          curvatures = Vectors.minus(curvatures, rowProducts(response, response, w));
        }
        return slopesFrom(weights, curvatures);
      }
    }

    @Override
    public void close() {
      root.close();
    }
  }
}
