package io.cavity.inference.dense;

import io.cavity.inference.Failures;
import io.cavity.inference.Fields;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Predicts from the posterior of the perceptron's weights: mean f·(F a), variance fᵀA⁻¹f. */
final class WeightSpacePredictor implements Predictor {
  private final Algebra algebra;
  private final Covariance covariance;
  private final List<double[]> meanWeights = new ArrayList<>();
  private final List<Matrix> roots = new ArrayList<>();

  WeightSpacePredictor(DensePosterior posterior) {
    algebra = posterior.algebra();
    covariance = posterior.covariance();
    try (WeightSpacePrior prior = new WeightSpacePrior(algebra, covariance, posterior.rows())) {
      for (Solution solution : posterior.solutions()) {
        Optional<Matrix> root = prior.precisionRoot(solution.precisions());
        if (root.isEmpty()) {
          close();
          throw Failures.stuck(posterior.likelihood());
        }
        roots.add(root.get());
        meanWeights.add(algebra.times(prior.features, solution.weights()));
      }
    }
  }

  @Override
  public List<Fields> predict(double[][] rows) {
    try (WeightSpacePrior others = new WeightSpacePrior(algebra, covariance, rows)) {
      List<Fields> fields = new ArrayList<>();
      for (int k = 0; k < roots.size(); k++) {
        double[] means = algebra.times(others.features.transpose(), meanWeights.get(k));
        fields.add(new Fields(means, others.posteriorVariances(roots.get(k))));
      }
      return fields;
    }
  }

  @Override
  public void covariances(double[][] left, double[][] right, Matrix into) {
    try (WeightSpacePrior first = new WeightSpacePrior(algebra, covariance, left);
        WeightSpacePrior second = new WeightSpacePrior(algebra, covariance, right)) {
      for (int k = 0; k < roots.size(); k++) {
        try (Matrix x = first.whitened(roots.get(k));
            Matrix y = second.whitened(roots.get(k))) {
          algebra.multiply(1.0 / roots.size(), x.transpose(), y, k == 0 ? 0 : 1, into);
        }
      }
    }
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
