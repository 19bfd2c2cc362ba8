package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.kernel.matrix.Gram;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.Collections;
import java.util.List;

/** Predicts before there are any labels. */
public record PriorPredictor(Algebra algebra, Covariance covariance, int fields)
    implements Predictor {
  @Override
  public List<Fields> predict(double[][] rows) {
    try (Gram gram = new Gram(algebra, covariance, rows)) {
      return Collections.nCopies(fields, new Fields(new double[rows.length], gram.diagonal()));
    }
  }

  @Override
  public void covariances(double[][] left, double[][] right, Matrix into) {
    try (Gram first = new Gram(algebra, covariance, left);
        Gram second = first.on(right)) {
      first.cross(second, into);
    }
  }

  @Override
  public long bytes() {
    return 0;
  }

  @Override
  public void close() {}
}
