package io.cavity.inference.dense;

import io.cavity.inference.Failures;
import io.cavity.inference.Fields;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.matrix.Gram;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives mean = k*ᵀa and variance = k** − k*ᵀR k*, through one n × n factor for each solution. */
final class DensePredictor implements Predictor {
  private final Algebra algebra;
  private final Gram gram;
  private final List<Solution> solutions;
  private final List<SignedCholesky> factors = new ArrayList<>();

  DensePredictor(DensePosterior posterior) {
    algebra = posterior.algebra();
    solutions = posterior.solutions();
    double[][] rows = posterior.rows();
    gram = new Gram(algebra, posterior.covariance(), rows);
    try (Matrix k = algebra.matrix(rows.length, rows.length)) {
      gram.fill(k, 0);
      for (Solution solution : solutions) {
        Matrix lower = algebra.matrix(rows.length, rows.length);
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
  public List<Fields> predict(double[][] rows) {
    try (Gram others = gram.on(rows);
        Matrix cross = algebra.matrix(gram.count(), rows.length);
        Matrix scratch = algebra.matrix(gram.count(), rows.length)) {
      gram.cross(others, cross);
      double[] prior = others.diagonal();
      List<Fields> fields = new ArrayList<>();
      for (int k = 0; k < solutions.size(); k++) {
        double[] explained = factors.get(k).explainedVariances(algebra, cross, scratch);
        fields.add(
            new Fields(
                algebra.times(cross.transpose(), solutions.get(k).weights()),
                Vectors.of(rows.length, j -> Math.max(0, prior[j] - explained[j]))));
      }
      return fields;
    }
  }

  @Override
  public void covariances(double[][] left, double[][] right, Matrix into) {
    int n = gram.count();
    int both = left.length + right.length;
    try (Gram first = gram.on(left);
        Gram second = gram.on(right);
        Matrix cross = algebra.matrix(n, both);
        Matrix whitened = algebra.matrix(n, both)) {
      first.cross(second, into);
      gram.cross(first, cross.columns(0, left.length));
      gram.cross(second, cross.columns(left.length, both));
      for (SignedCholesky factor : factors) {
        factor.whiten(algebra, cross, whitened);
        int[] cuts = {0, factor.positives(), n};
        for (int part = 0; part < 2; part++) {
          Matrix alike = whitened.rows(cuts[part], cuts[part + 1]);
          if (alike.rows() > 0) {
            algebra.multiply(
                -factor.sign(cuts[part]) / factors.size(),
                alike.columns(0, left.length).transpose(),
                alike.columns(left.length, both),
                1,
                into);
          }
        }
      }
    }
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
