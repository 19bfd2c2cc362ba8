package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.kernel.Gram;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One or more fields under the same prior, as some labels have left them. Native matrices are made
 * at the first prediction. Safe across threads.
 */
public abstract class Posterior {
  private static final int BLOCK = 512;

  private final Algebra algebra;
  private final Covariance covariance;
  private final ObservationModel likelihood;
  private final double[][] rows;
  private final int fields;
  private final Retained<Predictor> predictor = new Retained<>(this::predictor);

  protected Posterior(
      Algebra algebra,
      Covariance covariance,
      ObservationModel likelihood,
      double[][] rows,
      int fields) {
    this.algebra = algebra;
    this.covariance = covariance;
    this.likelihood = likelihood;
    this.rows = rows;
    this.fields = fields;
  }

  /** Asked for only if there are {@link #rows}. */
  protected abstract Predictor predictor();

  /** For each field, the a of its mean Σ_j a_j K(x, x_j) over the {@link #rows}. */
  public abstract List<double[]> coefficients();

  /** Summed over the fields. */
  public abstract double logEvidence();

  /** The standard error of a sampled log evidence. That of an approximation is not known. */
  public OptionalDouble logEvidenceError() {
    return OptionalDouble.empty();
  }

  /**
   * Each field at each training row, had its whole group been left out. There is no refit: the
   * other rows keep their sites.
   *
   * @param cavities the same had only the row been left out
   */
  public abstract List<Fields> leavingGroupsOut(Observations data, List<Fields> cavities);

  public Algebra algebra() {
    return algebra;
  }

  public Covariance covariance() {
    return covariance;
  }

  public ObservationModel likelihood() {
    return likelihood;
  }

  /** The rows that a new one is compared with: the training rows, or the basis. */
  public double[][] rows() {
    return rows;
  }

  /** Each field at new rows. */
  public List<Fields> predict(double[][] newRows) {
    if (rows.length == 0 || newRows.length == 0) {
      return Collections.nCopies(
          fields, new Fields(new double[newRows.length], covariance.variances(newRows)));
    }
    List<Fields> all = Fields.blank(fields, newRows.length);
    return predictor.use(
        ready -> {
          algebra
              .workers()
              .forEachRun(
                  newRows.length,
                  BLOCK,
                  (from, to) -> predict(ready, Arrays.copyOfRange(newRows, from, to), all, from));
          return all;
        });
  }

  /** With the predictor that this posterior keeps. */
  protected final <T> T withPredictor(Function<Predictor, T> work) {
    return predictor.use(work);
  }

  /** Writes each field at a block of rows, from a row on. */
  protected final void predict(Predictor ready, double[][] block, List<Fields> into, int first) {
    double[] prior = ready.includesPrior() ? new double[block.length] : covariance.variances(block);
    try (Matrix features = ready.features(block);
        Matrix x = algebra.matrix(features.rows(), block.length);
        Matrix y = algebra.matrix(features.rows(), block.length)) {
      for (int k = 0; k < fields; k++) {
        ready.factors(k, features, x, y);
        double[] change = x.columnDots(y);
        double[] means = algebra.times(features.transpose(), ready.weights(k));
        new Fields(means, Vectors.of(block.length, j -> Math.max(0, prior[j] + change[j])))
            .copyInto(into.get(k), first);
      }
    }
  }

  /** One field at some rows together, of which these are the predictor's features. */
  protected final JointField joint(Predictor ready, int field, double[][] some, Matrix features) {
    try (Gram gram = new Gram(algebra, covariance, some);
        Matrix between = gram.against(some);
        Matrix x = algebra.matrix(features.rows(), some.length);
        Matrix y = algebra.matrix(features.rows(), some.length)) {
      ready.factors(field, features, x, y);
      algebra.multiply(1, x.transpose(), y, ready.includesPrior() ? 0 : 1, between);
      return new JointField(
          algebra.times(features.transpose(), ready.weights(field)),
          between.toColumns(),
          gram.diagonal());
    }
  }

  /** Each field at some rows together. */
  public List<JointField> joint(double[][] some) {
    return predictor.use(
        ready -> {
          try (Matrix features = ready.features(some)) {
            return IntStream.range(0, fields)
                .mapToObj(k -> joint(ready, k, some, features))
                .toList();
          }
        });
  }

  /** The covariance between each of some rows and each of others, averaged over the fields. */
  public double[][] covariances(double[][] some, double[][] others) {
    try (Gram gram = new Gram(algebra, covariance, others);
        Matrix between = gram.against(some)) {
      double[][] both =
          Stream.concat(Arrays.stream(others), Arrays.stream(some)).toArray(double[][]::new);
      return rows.length == 0
          ? between.toColumns()
          : predictor.use(ready -> addChange(ready, both, between));
    }
  }

  /** The rows are those of the prior covariance's rows, and then of its columns. */
  private double[][] addChange(Predictor ready, double[][] both, Matrix between) {
    try (Matrix features = ready.features(both);
        Matrix x = algebra.matrix(features.rows(), both.length);
        Matrix y = algebra.matrix(features.rows(), both.length)) {
      for (int k = 0; k < fields; k++) {
        ready.factors(k, features, x, y);
        Matrix left = x.columns(0, between.rows()).transpose();
        double kept = k == 0 && ready.includesPrior() ? 0 : 1;
        algebra.multiply(1.0 / fields, left, y.columns(between.rows(), both.length), kept, between);
      }
      return between.toColumns();
    }
  }
}
