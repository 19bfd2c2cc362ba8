package io.cavity.inference;

import io.cavity.kernel.Gram;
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
 * f, a field has the mean f·w there, and the labels add fᵀC f′ to the prior covariance of two rows.
 * Threads may share one.
 */
public final class Predictor implements Retained.Resource {
  /**
   * How rows get their features.
   *
   * @param of gives a new matrix, with a column for each row
   * @param includePrior whether fᵀC f′ is the whole covariance, with no prior to add
   */
  public record Features(
      Function<double[][], Matrix> of, boolean includePrior, Retained.Resource held) {
    /** The kernel values with these rows. */
    public Features(Gram gram) {
      this(gram::against, false, gram::close);
    }
  }

  /** Writes X and Y, each of the features' shape, such that XᵀY = FᵀC F. */
  public interface Factors {
    void write(Matrix features, Matrix x, Matrix y);
  }

  /** The w and the C of one field. */
  public record Part(double[] weights, Factors factors, Retained.Resource held) {}

  /** One field at some rows. */
  private record Seen(double[] means, Matrix x, Matrix y) {
    Fields alone(double[] prior) {
      double[] change = x.columnDots(y);
      return new Fields(means, Vectors.of(prior.length, j -> Math.max(0, prior[j] + change[j])));
    }
  }

  private final GaussianProcess process;
  private final Features features;
  private final List<Part> parts = new ArrayList<>();

  /** It closes what the features and the parts hold. */
  public Predictor(GaussianProcess process, Features features, int fields, IntFunction<Part> part) {
    this.process = process;
    this.features = features;
    try {
      IntStream.range(0, fields).mapToObj(part).forEachOrdered(parts::add);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  public List<Part> parts() {
    return parts;
  }

  /** With a column for each row. The caller closes it. */
  public Matrix features(double[][] rows) {
    return features.of.apply(rows);
  }

  /** Each field at each of some rows alone. */
  public List<Fields> predict(double[][] rows) {
    double[] prior =
        features.includePrior ? new double[rows.length] : process.covariance().variances(rows);
    return eachField(rows, seen -> seen.alone(prior));
  }

  /** Each field at some rows together. */
  public List<JointField> joint(double[][] rows) {
    try (Gram gram = process.gram(rows)) {
      return eachField(rows, seen -> together(seen, gram, rows));
    }
  }

  private JointField together(Seen seen, Gram gram, double[][] rows) {
    try (Matrix between = prior(gram, rows)) {
      process.algebra().multiply(1, seen.x.transpose(), seen.y, 1, between);
      return new JointField(seen.means, between.toColumns(), gram.diagonal());
    }
  }

  /** Between each of some rows and each of others, averaged over the fields. */
  double[][] covariances(double[][] some, double[][] others) {
    double[][] both = Vectors.stack(List.of(others, some));
    try (Gram gram = process.gram(others);
        Matrix sum = prior(gram, some)) {
      eachField(
          both,
          seen -> {
            Matrix left = seen.x.columns(0, others.length).transpose();
            Matrix right = seen.y.columns(others.length, both.length);
            process.algebra().multiply(1.0 / parts.size(), left, right, 1, sum);
            return sum;
          });
      return sum.toColumns();
    }
  }

  /** The covariance that the labels' part is added to. */
  private Matrix prior(Gram gram, double[][] rows) {
    return features.includePrior
        ? process.algebra().zeros(gram.count(), rows.length)
        : gram.against(rows);
  }

  private <T> List<T> eachField(double[][] rows, Function<Seen, T> read) {
    Algebra algebra = process.algebra();
    List<T> results = new ArrayList<>();
    try (Matrix f = features(rows);
        Matrix x = algebra.matrix(f.rows(), rows.length);
        Matrix y = algebra.matrix(f.rows(), rows.length)) {
      for (Part part : parts) {
        part.factors.write(f, x, y);
        results.add(read.apply(new Seen(algebra.times(f.transpose(), part.weights), x, y)));
      }
    }
    return results;
  }

  @Override
  public long bytes() {
    return features.held.bytes() + parts.stream().mapToLong(part -> part.held.bytes()).sum();
  }

  @Override
  public void close() {
    features.held.close();
    parts.forEach(part -> part.held.close());
  }
}
