package io.cavity.inference;

import io.cavity.kernel.Gram;
import io.cavity.kernel.NewRows;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The native matrices with which a posterior predicts. Whatever the method, a row has some features
 * f, a field has the mean f·w there, and the labels {@link Change} its covariance. Threads may
 * share one.
 */
public final class Predictor implements Retained.Resource {
  /** What the covariance of two rows is, before a {@link Change} is added. */
  public enum Base {
    /** K. */
    PRIOR,
    /** K − f·f′, which the features miss. */
    MISSED,
    /** Nothing, since they miss nothing. */
    NONE
  }

  /**
   * How rows get their features.
   *
   * @param of gives a column for each row, and its prior variance
   */
  public record Features(Function<NewRows, Gram.Cross> of, Base base, Retained.Resource held) {
    /** The kernel values with these rows. */
    public Features(Gram gram) {
      this(rows -> rows.against(gram), Base.PRIOR, gram);
    }
  }

  /** The w and the C of one field. */
  public record Part(double[] weights, Change change, Retained.Resource held) {}

  private final GaussianProcess process;
  private final Algebra algebra;
  private final Features features;
  private final List<Part> parts = new ArrayList<>();

  /** A column for each field. */
  private final Matrix weights;

  /** It closes what the features and the parts hold. */
  public Predictor(GaussianProcess process, Features features, int fields, IntFunction<Part> part) {
    this.process = process;
    algebra = process.algebra();
    this.features = features;
    try {
      IntStream.range(0, fields).mapToObj(part).forEachOrdered(parts::add);
    } catch (RuntimeException e) {
      closeHeld();
      throw e;
    }
    weights =
        algebra.matrixOfColumns(
            parts.get(0).weights.length, Vectors.rows(fields, k -> parts.get(k).weights));
  }

  public List<Part> parts() {
    return parts;
  }

  /** The caller closes it. */
  public Gram.Cross features(NewRows rows) {
    return features.of.apply(rows);
  }

  /** Each field at each of some rows alone. */
  public List<Fields> predict(NewRows rows) {
    try (Gram.Cross cross = features(rows)) {
      Matrix f = cross.values();
      double[][] means = means(f);
      double[] base =
          switch (features.base) {
            case PRIOR -> cross.variances();
            case MISSED -> Vectors.minus(cross.variances(), algebra.columnSquares(f));
            case NONE -> new double[f.columns()];
          };
      IntFunction<Fields> field =
          k -> {
            double[] change = parts.get(k).change.variances(f);
            return new Fields(
                means[k], Vectors.of(base.length, j -> Math.max(0, base[j] + change[j])));
          };
      return IntStream.range(0, parts.size()).mapToObj(field).toList();
    }
  }

  private double[][] means(Matrix f) {
    try (Matrix means = algebra.matrix(f.columns(), parts.size())) {
      algebra.multiply(1, f.transpose(), weights, 0, means);
      return means.toColumns();
    }
  }

  /** Each field at some rows together. */
  public List<JointField> joint(NewRows rows) {
    try (Gram.Cross cross = features(rows);
        Matrix base =
            base(rows.among(algebra, process.covariance()), cross.values(), cross.values())) {
      Matrix f = cross.values();
      double[][] means = means(f);
      IntFunction<JointField> field =
          k -> {
            try (Matrix between = algebra.copy(base)) {
              parts.get(k).change.add(1, f, f, between);
              return new JointField(means[k], between.toColumns(), cross.variances());
            }
          };
      return IntStream.range(0, parts.size()).mapToObj(field).toList();
    }
  }

  /** Between each of some rows and each of others, averaged over the fields. */
  double[][] covariances(double[][] some, double[][] others) {
    try (Gram gram = process.gram(others);
        Gram.Cross left = features(NewRows.of(others));
        Gram.Cross right = features(NewRows.of(some));
        Matrix sum = base(gram.against(some), left.values(), right.values())) {
      parts.forEach(
          part -> part.change.add(1.0 / parts.size(), left.values(), right.values(), sum));
      return sum.toColumns();
    }
  }

  /** Turns K between rows of these features into the {@link Base}. */
  private Matrix base(Matrix prior, Matrix f, Matrix others) {
    if (features.base == Base.NONE) {
      prior.close();
      return algebra.zeros(f.columns(), others.columns());
    }
    if (features.base == Base.MISSED) {
      algebra.multiply(-1, f.transpose(), others, 1, prior);
    }
    return prior;
  }

  @Override
  public long bytes() {
    return features.held.bytes() + parts.stream().mapToLong(part -> part.held.bytes()).sum();
  }

  @Override
  public void close() {
    closeHeld();
    weights.close();
  }

  private void closeHeld() {
    features.held.close();
    parts.forEach(part -> part.held.close());
  }
}
