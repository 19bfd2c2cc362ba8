package io.cavity.inference.dense;

import io.cavity.inference.Rounding;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.kernel.Validity;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** K as an n × n matrix. */
final class DensePrior extends Prior {
  /** A larger K takes so much longer than its sketch that it is better filled by all threads. */
  private static final int FILL_MEANWHILE_BELOW = 8000;

  private final Algebra algebra;
  private final Covariance covariance;
  private final double[][] rows;
  private final Gram gram;
  private final double[] variances;
  private final Matrix storage;
  private final Lazy<Matrix> k;
  private final Spares spares;

  DensePrior(
      Algebra algebra,
      Covariance covariance,
      double[][] rows,
      Function<double[], Precision> digits) {
    Validity.require(algebra, covariance, rows);
    this.algebra = algebra;
    this.covariance = covariance;
    this.rows = rows;
    spares = new Spares(algebra, rows.length);
    gram = new Gram(algebra, covariance, rows);
    variances = gram.diagonal();
    Precision precision = digits.apply(variances);
    storage = algebra.matrix(rows.length, rows.length, precision);
    k = new Lazy<>(this::fill);
  }

  Gram gram() {
    return gram;
  }

  /** With all threads, before they go their ways. */
  void fillNow() {
    k.get();
  }

  /** Changes K itself, a column at a time from the diagonal down, before it is used. */
  void amend(Slopes.Weights change) {
    double[] column = new double[rows.length];
    for (int j = 0; j < column.length; j++) {
      k.get().read(j, j, column);
      change.column(j, column);
      k.get().write(j, j, column);
      variances[j] = column[j];
    }
  }

  private Matrix fill() {
    gram.fill(storage, Rounding.lift(storage.precision()) * Vectors.mean(variances));

    return storage;
  }

  /** A sketch is work for one thread, and does not read K, so another fills K meanwhile. */
  @Override
  Optional<Sketch> sketch(List<Outcome> outcomes, ObservationModel likelihood) {
    if (rows.length < Sketch.LEAST_ROWS) {
      return Optional.empty();
    }
    Lazy<Optional<Sketch>> sketch =
        new Lazy<>(() -> Sketch.of(algebra, covariance, rows, outcomes, likelihood));
    if (rows.length < FILL_MEANWHILE_BELOW) {
      algebra.workers().map(2, task -> task == 0 ? k.get() : sketch.get());
    }
    return sketch.get();
  }

  @Override
  double[] variances() {
    return variances;
  }

  @Override
  double[] times(double[] x) {
    return algebra.symmetricTimes(k.get(), x);
  }

  @Override
  Optional<Factor> factor(double[] precisions, Precision digits) {
    return dense(precisions, digits).map(Factor.class::cast);
  }

  Optional<DenseFactor> dense(double[] precisions, Precision digits) {
    Matrix lower = spares.take(digits);
    Optional<SignedCholesky> cholesky = SignedCholesky.of(algebra, k.get(), precisions, lower);
    if (cholesky.isEmpty()) {
      spares.give(lower);
    }
    return cholesky.map(found -> new DenseFactor(algebra, gram, variances, found, spares));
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
    storage.close();
    spares.close();
  }
}
