package io.cavity.inference.sparse;

import io.cavity.inference.Fields;
import io.cavity.inference.Observations;
import io.cavity.inference.Site;
import io.cavity.inference.basis.Basis;
import io.cavity.inference.basis.BasisFeatures;
import io.cavity.inference.basis.Triangles;
import io.cavity.kernel.Covariance;
import io.cavity.kernel.Validity;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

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
   * @param mean f·μ
   * @param variance fᵀA⁻¹f
   * @param residual what the features miss of the row's prior variance, which counts as more noise
   * @param isContradicted whether the field is outside the outcome, with nothing but the least
   *     noise to excuse it
   */
  record Row(double mean, double variance, double residual, boolean isContradicted, Site site) {
    double force() {
      return site.force();
    }

    /**
     * The row's term of the objective. Its slope is g in the mean and −τ/2 in the variance, so each
     * sweep's step leads uphill.
     */
    double gain() {
      double shrunk = site.cavityVariance() == 0 ? 0 : variance / site.cavityVariance() - 1;
      return site.logZ() + site.pull() + (shrunk - Math.log1p(shrunk)) / 2;
    }

    double leftOutVariance() {
      return site.cavityVariance() + residual;
    }

    /** The τ of the whole field, where the site's is for the part that the features see. */
    double wholePrecision() {
      double stiffness = site.tilted().stiffness();
      return stiffness / (1 - leftOutVariance() * stiffness);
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
  private final ObservationModel likelihood;
  private final List<WhitenedWeights> fields;
  private final List<Matrix> inverseRoots = new ArrayList<>();
  private final double[][] features;
  private final double[][] columns;

  SparseSites(
      Algebra algebra, Basis basis, ObservationModel likelihood, List<WhitenedWeights> fields) {
    this.algebra = algebra;
    covariance = basis.covariance();
    this.likelihood = likelihood;
    this.fields = fields;
    this.basis = new BasisFeatures(algebra, basis);
    fields.forEach(field -> inverseRoots.add(Triangles.matrix(algebra, field.inverseRoot())));
    features = new double[BLOCK][basis.size()];
    columns = new double[BLOCK][basis.size()];
  }

  Matrix inverseRoot(int field) {
    return inverseRoots.get(field);
  }

  /** For each field, every row. */
  List<List<Row>> of(Observations data) {
    List<List<Row>> all = fields.stream().<List<Row>>map(field -> new ArrayList<>()).toList();
    visit(data, visit -> Collections.addAll(all.get(visit.field), visit.rows));
    return all;
  }

  /** Each field at each of these training rows, had that row been left out. */
  List<Fields> leftOut(Observations data) {
    Function<List<Row>, Fields> cavities =
        rows ->
            new Fields(each(rows, row -> row.site.cavityMean()), each(rows, Row::leftOutVariance));
    return of(data).stream().map(cavities).toList();
  }

  static double[] each(List<Row> rows, ToDoubleFunction<Row> value) {
    return rows.stream().mapToDouble(value).toArray();
  }

  void visit(Observations data, Consumer<Visit> visitor) {
    double[][] rows = data.rows();
    for (int first = 0; first < rows.length; first += BLOCK) {
      int count = Math.min(BLOCK, rows.length - first);
      try (BasisFeatures.Block block = basis.of(Arrays.copyOfRange(rows, first, first + count))) {
        Matrix work = block.features();
        double[] explained = new double[count];
        for (int j = 0; j < count; j++) {
          work.read(j, 0, features[j]);
          explained[j] = Vectors.sumOfSquares(features[j], 0, work.rows());
          Validity.requireNoOverflow(covariance, block.variances()[j] + explained[j]);
        }
        for (int k = 0; k < fields.size(); k++) {
          for (int j = 0; j < count && k > 0; j++) {
            work.write(j, 0, features[j]);
          }
          algebra.multiplyTriangular(1, inverseRoots.get(k), work);
          Row[] sites = new Row[count];
          for (int j = 0; j < count; j++) {
            work.read(j, 0, columns[j]);
            RowTerm term = likelihood.of(data.outcome(fields.get(k).field(), first + j));
            sites[j] = row(fields.get(k), columns[j], term, block.variances()[j], explained[j]);
          }
          visitor.accept(new Visit(k, first, sites, features, work, columns));
        }
      }
    }
  }

  private Row row(
      WhitenedWeights field, double[] whitened, RowTerm term, double prior, double explained) {
    double mean = Vectors.dot(whitened, field.mean(), 0, whitened.length);
    double variance = Vectors.sumOfSquares(whitened, 0, whitened.length);
    double residual = Math.max(0, prior - explained);
    double least = (prior > 0 ? LEAST_NOISE * prior : 1) - term.noise();
    double cap = (likelihood.isLogConcave() ? CAP : CAP_WITH_FLIPS) * Math.max(explained, variance);
    Site site = Site.withMoments(term.blurred(Math.max(residual, least)), mean, variance, cap);
    return new Row(mean, variance, residual, term.depth(mean) < 0 && residual < least, site);
  }

  @Override
  public void close() {
    basis.close();
    inverseRoots.forEach(Matrix::close);
  }
}
