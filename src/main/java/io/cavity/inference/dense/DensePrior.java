package io.cavity.inference.dense;

import io.cavity.inference.GaussianProcess;
import io.cavity.inference.Rounding;
import io.cavity.inference.SharedNoise;
import io.cavity.kernel.Gram;
import io.cavity.kernel.Validity;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.likelihood.Outcome;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** K as an n × n matrix. */
final class DensePrior extends Prior {
  /** A larger K takes so much longer than its sketch that it is better filled by all threads. */
  private static final int FILL_MEANWHILE_BELOW = 8000;

  private final double[][] rows;
  private final Gram gram;
  private final SharedNoise shared;
  private final double[] variances;
  private final Matrix storage;
  private final Lazy<Matrix> k;
  private final Spares spares;

  /** K is as precise as probabilities of this accuracy need. */
  DensePrior(GaussianProcess process, double[][] rows, double accuracy) {
    super(process.unshared());
    shared = process.shared();
    Validity.require(algebra, process.covariance(), rows);
    this.rows = rows;
    spares = new Spares(algebra, rows.length);
    gram = process.gram(rows);
    variances = Arrays.stream(gram.diagonal()).map(own -> own + shared.added()).toArray();

    storage = algebra.matrix(rows.length, rows.length, precisionFor(accuracy));
    k = new Lazy<>(this::fill);
  }

  /** With all threads, before they go their ways. */
  void fillNow() {
    k.get();
  }

  private Matrix fill() {
    gram.fill(storage, Rounding.lift(storage.precision()) * Vectors.mean(variances));
    shared.addTo(storage);

    return storage;
  }

  /** A sketch is work for one thread, and does not read K, so another fills K meanwhile. */
  @Override
  Optional<Sketch> sketch(List<Outcome> outcomes) {
    if (rows.length < Sketch.LEAST_ROWS || shared.added() > 0) {
      return Optional.empty();
    }
    Lazy<Optional<Sketch>> sketch = new Lazy<>(() -> Sketch.of(process, rows, outcomes));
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
    return cholesky.map(found -> new DenseFactor(algebra, this::slopes, variances, found, spares));
  }

  @Override
  int factorCost() {
    return variances.length / 50;
  }

  @Override
  Slopes slopes(double[] weights, double[] stiffnesses) {
    return slopes(
        (j, into) -> {
          for (int i = j; i < into.length; i++) {
            into[i] = weights[i] * weights[j];
          }
          into[j] -= stiffnesses[j];
        });
  }

  /** ½ tr(W ∂K). */
  Slopes slopes(Slopes.Weights weights) {
    return shared.after(gram.slopes(weights), weights);
  }

  @Override
  public void close() {
    gram.close();
    storage.close();
    spares.close();
  }
}
