package io.cavity.inference.basis;

import io.cavity.inference.Fields;
import io.cavity.inference.Predictor;
import io.cavity.inference.PriorPredictor;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Predicts from a basis: mean f·μ, variance k(x, x) + fᵀ(Σ − I) f. */
final class BasisPredictor implements Predictor {
  private final Algebra algebra;
  private final PriorPredictor prior;
  private final BasisFeatures basis;
  private final List<double[]> means = new ArrayList<>();

  /** Σ − I for each field. */
  private final List<Matrix> changes = new ArrayList<>();

  BasisPredictor(BasisPosterior posterior) {
    algebra = posterior.algebra();
    prior = new PriorPredictor(algebra, posterior.covariance(), 1);
    basis = new BasisFeatures(algebra, posterior.basis());
    for (BasisPosterior.Weights weights : posterior.weights()) {
      Matrix change =
          algebra.matrixOfColumns(basis.count(), Triangles.symmetric(weights.covariance()));
      change.addToDiagonal(-1);
      changes.add(change);
      means.add(weights.mean());
    }
  }

  @Override
  public List<Fields> predict(double[][] rows) {
    double[] features = new double[basis.count()];
    double[] moved = new double[basis.count()];
    try (BasisFeatures.Block block = basis.of(rows);
        Matrix product = algebra.matrix(basis.count(), rows.length)) {
      List<Fields> fields = new ArrayList<>();
      for (int k = 0; k < means.size(); k++) {
        algebra.multiply(1, changes.get(k), block.features(), 0, product);
        double[] variances = new double[rows.length];
        for (int j = 0; j < rows.length; j++) {
          block.features().read(j, 0, features);
          product.read(j, 0, moved);
          variances[j] = Math.max(0, block.variances()[j] + Vectors.dot(features, moved));
        }
        fields.add(
            new Fields(algebra.times(block.features().transpose(), means.get(k)), variances));
      }
      return fields;
    }
  }

  @Override
  public void covariances(double[][] left, double[][] right, Matrix into) {
    prior.covariances(left, right, into);
    try (BasisFeatures.Block first = basis.of(left);
        BasisFeatures.Block second = basis.of(right);
        Matrix product = algebra.matrix(basis.count(), right.length)) {
      for (int k = 0; k < changes.size(); k++) {
        algebra.multiply(1, changes.get(k), second.features(), k == 0 ? 0 : 1, product);
      }
      algebra.multiply(1.0 / changes.size(), first.features().transpose(), product, 1, into);
    }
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
