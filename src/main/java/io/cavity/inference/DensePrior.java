package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.kernel.Slopes;
import io.cavity.kernel.Validity;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.Optional;

/** K as an n × n matrix. */
final class DensePrior extends Prior {
  private final Algebra algebra;
  private final Gram gram;
  private final double[] variances;
  private final Matrix k;

  DensePrior(Algebra algebra, Covariance covariance, double[][] rows) {
    Validity.require(algebra, covariance, rows);
    this.algebra = algebra;
    gram = new Gram(algebra, covariance, rows);
    variances = gram.diagonal();
    k = algebra.matrix(rows.length, rows.length);
    gram.fill(k);
  }

  @Override
  double[] variances() {
    return variances;
  }

  @Override
  double[] times(double[] x) {
    return algebra.symmetricTimes(k, x);
  }

  @Override
  Optional<Factor> factor(double[] precisions) {
    return SignedCholesky.of(algebra, k, precisions)
        .map(cholesky -> new DenseFactor(algebra, gram, variances, cholesky));
  }

  @Override
  int factorCost() {
    return variances.length / 50;
  }

  @Override
  Slopes slopes(double[] weights, double[] stiffnesses) {
    return gram.slopes(
        (j, into) -> {
          for (int i = j; i < into.length; i++) {
            into[i] = weights[i] * weights[j];
          }
          into[j] -= stiffnesses[j];
        });
  }

  @Override
  public void close() {
    gram.close();
    k.close();
  }
}
