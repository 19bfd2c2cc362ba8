package io.cavity.inference.dense;

import io.cavity.inference.Failures;
import io.cavity.inference.Posterior;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.Gram;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The features are the kernel values k* with the training rows, w is a, and C is −R, through one
 * factor for each field.
 */
final class DensePredictor implements Predictor {
  private final Algebra algebra;
  private final Gram gram;
  private final List<Solution> solutions;
  private final List<SignedCholesky> factors = new ArrayList<>();

  DensePredictor(Posterior posterior, List<Solution> solutions) {
    algebra = posterior.algebra();
    this.solutions = solutions;
    gram = new Gram(algebra, posterior.covariance(), posterior.rows());
    try (Matrix k = algebra.matrix(gram.count(), gram.count())) {
      gram.fill(k, 0);
      for (Solution solution : solutions) {
        Matrix lower = algebra.matrix(gram.count(), gram.count());
        Optional<SignedCholesky> factor =
            SignedCholesky.of(algebra, k, solution.precisions(), lower);
        if (factor.isEmpty()) {
          lower.close();
          close();
          throw Failures.stuck(posterior.likelihood());
        }
        factors.add(factor.get());
      }
    }
  }

  @Override
  public Matrix features(double[][] rows) {
    return gram.against(rows);
  }

  @Override
  public double[] weights(int field) {
    return solutions.get(field).weights();
  }

  @Override
  public void factors(int field, Matrix features, Matrix x, Matrix y) {
    factors.get(field).whiten(algebra, features, x, y);
  }

  @Override
  public long bytes() {
    return (long) gram.count() * gram.count() * Double.BYTES * factors.size();
  }

  @Override
  public void close() {
    gram.close();
    factors.forEach(factor -> factor.lower().close());
  }
}
