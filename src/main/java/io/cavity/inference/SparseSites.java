package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Finds the sites of rows, a block at a time, under given weights. Not thread-safe. */
final class SparseSites implements AutoCloseable {
  /** Wide enough for BLAS to reach its speed, and narrow enough to stay in the cache. */
  static final int BLOCK = 256;

  /** Noise is never less than this share of a row's variance, which keeps every site finite. */
  private static final double LEAST_NOISE = Basis.RESOLUTION;

  /** How many times its prior a cavity variance may be. Only flips can take it past the prior. */
  private static final double CAP = 4;

  private static final double CAP_WITH_FLIPS = 1000;

  /**
   * One row under one field.
   *
   * @param label ±1
   * @param mean f·μ
   * @param variance fᵀA⁻¹f
   * @param residual what the features miss of the row's prior variance
   * @param noise v plus that
   */
  record Row(
      double label,
      double mean,
      double variance,
      double residual,
      double noise,
      MarginalSite site) {
    double force() {
      return label * site.force();
    }

    double precision() {
      return site.precision(noise);
    }

    /** Whether the field has the wrong sign, with nothing but the least noise to excuse it. */
    boolean isContradicted() {
      return label * mean < 0 && residual < noise;
    }

    double leftOutMean() {
      return label * site.margin() * Math.sqrt(site.spread());
    }

    double leftOutVariance() {
      return site.cavity() + residual;
    }
  }

  /**
   * A block under one field. The visitor may overwrite the matrix.
   *
   * @param features F, which is shared by the fields
   * @param whitened R⁻¹F, as a matrix and by columns
   */
  record Visit(
      int field, int first, Row[] rows, double[][] features, Matrix whitened, double[][] columns) {}

  private final Algebra algebra;
  private final Covariance covariance;
  private final BasisFeatures basis;
  private final Likelihood likelihood;
  private final List<Whitened> fields;
  private final List<Matrix> inverseRoots = new ArrayList<>();
  private final double[][] features;
  private final double[][] columns;

  SparseSites(Algebra algebra, Basis basis, Likelihood likelihood, List<Whitened> fields) {
    this.algebra = algebra;
    covariance = basis.covariance();
    this.likelihood = likelihood;
    this.fields = fields;
    this.basis = new BasisFeatures(algebra, basis.covariance(), basis.rows(), basis.root());
    fields.forEach(field -> inverseRoots.add(Triangles.matrix(algebra, field.inverseRoot())));
    features = new double[BLOCK][basis.size()];
    columns = new double[BLOCK][basis.size()];
  }

  Matrix inverseRoot(int field) {
    return inverseRoots.get(field);
  }

  void visit(double[][] rows, int[] labels, Consumer<Visit> visitor) {
    for (int first = 0; first < rows.length; first += BLOCK) {
      int count = Math.min(BLOCK, rows.length - first);
      try (BasisFeatures.Block block = basis.of(Arrays.copyOfRange(rows, first, first + count))) {
        Matrix work = block.features();
        double[] explained = new double[count];
        for (int j = 0; j < count; j++) {
          work.read(j, 0, features[j]);
          explained[j] = Vectors.sumOfSquares(features[j], 0, work.rows());
          if (!(block.variances()[j] + explained[j] < 1e100)) {
            throw Failures.overflow(covariance);
          }
        }
        for (int k = 0; k < fields.size(); k++) {
          for (int j = 0; j < count && k > 0; j++) {
            work.write(j, 0, features[j]);
          }
          algebra.multiplyTriangular(1, inverseRoots.get(k), work);
          Row[] sites = new Row[count];
          for (int j = 0; j < count; j++) {
            work.read(j, 0, columns[j]);
            sites[j] =
                row(
                    fields.get(k),
                    columns[j],
                    labels[first + j],
                    block.variances()[j],
                    explained[j]);
          }
          visitor.accept(new Visit(k, first, sites, features, work, columns));
        }
      }
    }
  }

  private Row row(Whitened field, double[] whitened, int label, double prior, double explained) {
    double sign = label == field.positive() ? 1 : -1;
    double mean = Vectors.dot(whitened, field.mean(), 0, whitened.length);
    double variance = Vectors.sumOfSquares(whitened, 0, whitened.length);
    double residual = Math.max(0, prior - explained);
    double noise = Math.max(likelihood.noise() + residual, prior > 0 ? LEAST_NOISE * prior : 1);
    double cap = (likelihood.flip() > 0 ? CAP_WITH_FLIPS : CAP) * Math.max(explained, variance);
    return new Row(
        sign,
        mean,
        variance,
        residual,
        noise,
        MarginalSite.of(likelihood, noise, sign * mean, variance, cap));
  }

  @Override
  public void close() {
    basis.close();
    inverseRoots.forEach(Matrix::close);
  }
}
