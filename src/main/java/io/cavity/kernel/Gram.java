package io.cavity.kernel;

import io.cavity.kernel.forest.Distances;
import io.cavity.kernel.matrix.Panel;
import io.cavity.kernel.matrix.Points;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Retained;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A covariance on given rows. It makes kernel matrices and their derivatives. */
public final class Gram implements Retained.Resource {
  /**
   * K between the rows and some others.
   *
   * @param values a column for each of the others
   * @param variances their K(x, x)
   */
  public record Cross(Matrix values, double[] variances) implements AutoCloseable {
    @Override
    public void close() {
      values.close();
    }
  }

  /** Columns are made in panels this wide, which stay in the cache. */
  private static final int PANEL = 64;

  private final Algebra algebra;
  private final Covariance covariance;
  private final double[] centre;
  private final List<Points> byTerm;
  private final int count;
  private final Lazy<Distances> distances = new Lazy<>(this::measure);

  public Gram(Algebra algebra, Covariance covariance, double[][] rows) {
    this(algebra, covariance, rows, mean(rows, covariance.readBy(0, rows[0]).length));
  }

  private Gram(Algebra algebra, Covariance covariance, double[][] rows, double[] centre) {
    this.algebra = algebra;
    this.covariance = covariance;
    this.centre = centre;
    this.count = rows.length;
    byTerm =
        IntStream.range(0, covariance.terms().size()).mapToObj(term -> points(term, rows)).toList();
  }

  private Points points(int term, double[][] rows) {
    CovarianceFunction function = covariance.terms().get(term).function();
    IntFunction<double[]> read = i -> covariance.readBy(term, rows[i]);
    IntFunction<double[]> row =
        i -> function.isStationary() ? Vectors.minus(read.apply(i), centre) : read.apply(i);
    double[][] points = function.transform(Vectors.rows(rows.length, row));
    return new Points(
        algebra, points, rows.length == 0 ? 0 : function.euclideanNumbers(points[0].length));
  }

  private static double[] mean(double[][] rows, int width) {
    double[] mean = new double[width];
    for (double[] row : rows) {
      for (int c = 0; c < mean.length; c++) {
        mean[c] += row[c] / rows.length;
      }
    }
    return mean;
  }

  /** The same covariance on other rows. */
  public Gram on(double[][] rows) {
    return new Gram(algebra, covariance, rows, centre);
  }

  Algebra algebra() {
    return algebra;
  }

  Covariance covariance() {
    return covariance;
  }

  /** Only of the default kernel. */
  Distances distances() {
    return distances.get();
  }

  private Distances measure() {
    return ((SmoothAndForest) covariance.terms().get(0).function())
        .distances(Vectors.rows(count, byTerm.get(0)::get));
  }

  public int count() {
    return count;
  }

  /** K(x, x) for each row. */
  public double[] diagonal() {
    double[][] points = new double[byTerm.size()][];
    Covariance.Point point = new Covariance.Point(points);
    return Vectors.of(
        count,
        i -> {
          Arrays.setAll(points, t -> byTerm.get(t).get(i));
          return covariance.between(point, point);
        });
  }

  /** Writes the lower triangle of K, with a constant added. */
  public void fill(Matrix k, double constant) {
    fill(this, k, true, constant);
  }

  private void fill(Gram columns, Matrix k, boolean lower, double constant) {
    Workers.Run run =
        (from, to) -> {
          double[] column = new double[count];
          try (FormulaPanel panel = panel(lower ? from : 0, columns, from, to)) {
            for (int j = from; j < to; j++) {
              panel.column(j, constant, column);
              k.write(j, lower ? j : 0, column);
            }
          }
        };
    algebra.workers().forEachRun(columns.count, PANEL, run);
  }

  /** The caller closes it. */
  public Cross cross(double[][] rows) {
    try (Gram others = on(rows)) {
      return new Cross(against(others), others.diagonal());
    }
  }

  /** K between these rows and, as columns, others. The caller closes it. */
  public Matrix against(double[][] rows) {
    try (Gram others = on(rows)) {
      return against(others);
    }
  }

  private Matrix against(Gram others) {
    Matrix k = algebra.matrix(count, others.count);
    fill(others, k, false, 0);
    return k;
  }

  /** ½ tr(W ∂K) in every number of the covariance, with no matrix for any ∂K. */
  public Slopes slopes(Slopes.Weights weights) {
    return slopes(count, weights);
  }

  /** The same for a W whose lower triangle is zero after its first columns. */
  public Slopes slopes(int columns, Slopes.Weights weights) {
    Workers.Reading<double[]> run =
        (from, to) -> {
          try (FormulaPanel panel = panel(from, this, from, to)) {
            return panel.slopes(from, to, weights);
          }
        };
    double[] sums = algebra.workers().sumOverRuns(columns, PANEL, run);
    return new Slopes(Arrays.copyOf(sums, sums.length - 1), sums[sums.length - 1]);
  }

  private FormulaPanel panel(int top, Gram columns, int from, int to) {
    List<Panel> panels = new ArrayList<>();
    for (int t = 0; t < byTerm.size(); t++) {
      Covariance.Term term = covariance.terms().get(t);
      Points others = columns.byTerm.get(t);
      Panel.Span span =
          new Panel.Span(algebra, byTerm.get(t), top, others, from, to, term.ownValues());
      panels.add(term.function().panel(span));
    }
    return new FormulaPanel(covariance, panels, top, count);
  }

  @Override
  public void close() {
    byTerm.forEach(Points::close);
  }
}
