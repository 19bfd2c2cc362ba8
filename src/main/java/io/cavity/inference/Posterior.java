package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * One or more fields under the same prior, as some labels have left them. Native matrices are made
 * at the first prediction. Safe across threads.
 */
public abstract sealed class Posterior permits DensePosterior, BasisPosterior {
  private static final int BLOCK = 512;

  private final Algebra algebra;
  private final Covariance covariance;
  private final Likelihood likelihood;
  private final double[][] rows;
  private final int fields;
  private final Retained<Predictor> predictor;

  Posterior(
      Algebra algebra, Covariance covariance, Likelihood likelihood, double[][] rows, int fields) {
    this.algebra = algebra;
    this.covariance = covariance;
    this.likelihood = likelihood;
    this.rows = rows;
    this.fields = fields;
    this.predictor =
        new Retained<>(
            () -> rows.length == 0 ? new PriorPredictor(algebra, covariance, fields) : predictor());
  }

  abstract Predictor predictor();

  /** Summed over the fields. */
  public abstract double logEvidence();

  public Algebra algebra() {
    return algebra;
  }

  public Covariance covariance() {
    return covariance;
  }

  public Likelihood likelihood() {
    return likelihood;
  }

  /** The rows that a new one is compared with: the training rows, or the basis. */
  public double[][] rows() {
    return rows;
  }

  /** Each field at new rows. */
  public List<Fields> predict(double[][] newRows) {
    int count = newRows.length;
    List<Fields> all =
        Stream.generate(() -> new Fields(new double[count], new double[count]))
            .limit(fields)
            .toList();
    if (count > 0) {
      predictor.use(
          ready -> {
            algebra
                .workers()
                .forEachRun(
                    count,
                    BLOCK,
                    (from, to) -> {
                      List<Fields> block = ready.predict(Arrays.copyOfRange(newRows, from, to));
                      for (int k = 0; k < all.size(); k++) {
                        System.arraycopy(
                            block.get(k).means(), 0, all.get(k).means(), from, to - from);
                        System.arraycopy(
                            block.get(k).variances(), 0, all.get(k).variances(), from, to - from);
                      }
                    });
            return all;
          });
    }
    return all;
  }

  /** The covariance between each of some rows and each of others, averaged over the fields. */
  public double[][] covariances(double[][] some, double[][] others) {
    return predictor.use(
        ready -> {
          try (Matrix between = algebra.matrix(others.length, some.length)) {
            ready.covariances(others, some, between);
            double[][] byRow = new double[some.length][others.length];
            for (int i = 0; i < some.length; i++) {
              between.read(i, 0, byRow[i]);
            }
            return byRow;
          }
        });
  }
}
