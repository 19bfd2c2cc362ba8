package io.cavity.inference.basis;

import io.cavity.inference.Predictor;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.ArrayList;
import java.util.List;

/** The features are those of the basis, w is μ, and C is Σ − I. */
final class BasisPredictor implements Predictor {
  private final Algebra algebra;
  private final BasisFeatures basis;
  private final List<BasisPosterior.Weights> weights;
  private final List<Matrix> changes = new ArrayList<>();

  BasisPredictor(BasisPosterior posterior) {
    algebra = posterior.algebra();
    basis = new BasisFeatures(algebra, posterior.basis());
    weights = posterior.weights();
    for (BasisPosterior.Weights field : weights) {
      Matrix change =
          algebra.matrixOfColumns(basis.count(), Triangles.symmetric(field.covariance()));
      change.addToDiagonal(-1);
      changes.add(change);
    }
  }

  @Override
  public Matrix features(double[][] rows) {
    return basis.of(rows).features();
  }

  @Override
  public double[] weights(int field) {
    return weights.get(field).mean();
  }

  @Override
  public void factors(int field, Matrix features, Matrix x, Matrix y) {
    features.copyTo(x);
    algebra.multiply(1, changes.get(field), features, 0, y);
  }

  @Override
  public long bytes() {
    return (long) basis.count() * basis.count() * Double.BYTES * (1 + changes.size());
  }

  @Override
  public void close() {
    basis.close();
    changes.forEach(Matrix::close);
  }
}
