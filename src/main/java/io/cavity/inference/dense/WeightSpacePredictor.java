package io.cavity.inference.dense;

import io.cavity.inference.Failures;
import io.cavity.inference.Posterior;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The features are the perceptron's own, w is F a, and C is its weights' posterior covariance A⁻¹.
 */
final class WeightSpacePredictor implements Predictor {
  private final Algebra algebra;
  private final Covariance covariance;
  private final List<double[]> weights = new ArrayList<>();
  private final List<Matrix> roots = new ArrayList<>();

  WeightSpacePredictor(Posterior posterior, List<Solution> solutions) {
    algebra = posterior.algebra();
    covariance = posterior.covariance();
    try (WeightSpacePrior prior = new WeightSpacePrior(algebra, covariance, posterior.rows())) {
      for (Solution solution : solutions) {
        Optional<Matrix> root = prior.precisionRoot(solution.precisions());
        if (root.isEmpty()) {
          close();
          throw Failures.stuck(posterior.likelihood());
        }
        roots.add(root.get());
        weights.add(algebra.times(prior.features, solution.weights()));
      }
    }
  }

  @Override
  public Matrix features(double[][] rows) {
    return new WeightSpacePrior(algebra, covariance, rows).features;
  }

  @Override
  public double[] weights(int field) {
    return weights.get(field);
  }

  @Override
  public void factors(int field, Matrix features, Matrix x, Matrix y) {
    features.copyTo(x);
    algebra.solveTriangular(roots.get(field), x);
    x.copyTo(y);
  }

  @Override
  public boolean includesPrior() {
    return true;
  }

  @Override
  public long bytes() {
    return roots.stream().mapToLong(root -> (long) root.rows() * root.rows() * Double.BYTES).sum();
  }

  @Override
  public void close() {
    roots.forEach(Matrix::close);
  }
}
