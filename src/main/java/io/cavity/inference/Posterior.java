package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One or more fields under the same prior, as some labels have left them. Native matrices are made
 * at the first prediction. Safe across threads.
 */
public abstract class Posterior {
  private static final int BLOCK = 512;

  private final Algebra algebra;
  private final Covariance covariance;
  private final Likelihood likelihood;
  private final double[][] rows;
  private final int fields;
  private final Retained<Predictor> predictor;

  protected Posterior(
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

  protected abstract Predictor predictor();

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
    List<Fields> all = Fields.blank(fields, newRows.length);
    return newRows.length == 0 ? all : predictor.use(ready -> predict(ready, newRows, all));
  }

  private List<Fields> predict(Predictor ready, double[][] newRows, List<Fields> into) {
    algebra
        .workers()
        .forEachRun(
            newRows.length,
            BLOCK,
            (from, to) -> {
              List<Fields> block = ready.predict(Arrays.copyOfRange(newRows, from, to));
              IntStream.range(0, fields).forEach(k -> block.get(k).copyInto(into.get(k), from));
            });
    return into;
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
