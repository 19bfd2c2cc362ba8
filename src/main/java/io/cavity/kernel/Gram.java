package io.cavity.kernel;

import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Internal: a covariance on given rows. It makes kernel matrices and their derivatives. */
public final class Gram implements AutoCloseable {
  /** Columns are made in panels this wide, which stay in the cache. */
  private static final int PANEL = 64;

  private final Algebra algebra;
  private final Covariance covariance;
  private final double[] centre;
  private final List<ScaledRows> scaled = new ArrayList<>();
  private final int count;

  /** A symmetric matrix, column by column. */
  @FunctionalInterface
  public interface Weights {
    /** Gives column j from row j down. */
    void column(int j, double[] into);
  }

  public Gram(Algebra algebra, Covariance covariance, double[][] rows) {
    this(algebra, covariance, rows, mean(rows));
  }

  private Gram(Algebra algebra, Covariance covariance, double[][] rows, double[] centre) {
    this.algebra = algebra;
    this.covariance = covariance;
    this.centre = centre;
    this.count = rows.length;
    for (int t = 0; t < covariance.terms().size(); t++) {
      // Distances do not depend on the origin, and round least when it is the centre.
      double[] origin = kernel(t) instanceof RadialKernel ? centre : new double[centre.length];
      scaled.add(ScaledRows.of(algebra, rows, origin, covariance.terms().get(t)));
    }
  }

  private static double[] mean(double[][] rows) {
    double[] mean = new double[rows[0].length];
    for (double[] row : rows) {
      for (int c = 0; c < mean.length; c++) {
        mean[c] += row[c] / rows.length;
      }
    }
    return mean;
  }

  /** The same covariance on other rows, for {@link #cross}. */
  public Gram on(double[][] rows) {
    return new Gram(algebra, covariance, rows, centre);
  }

  public int count() {
    return count;
  }

  /** K(x, x) for each row. */
  public double[] diagonal() {
    Pointwise pointwise = new Pointwise(covariance);
    double[] diagonal = new double[count];
    double[][] byTerm = new double[scaled.size()][];
    Pointwise.Point point = new Pointwise.Point(byTerm);
    for (int i = 0; i < count; i++) {
      for (int t = 0; t < byTerm.length; t++) {
        byTerm[t] = scaled.get(t).points()[i];
      }
      diagonal[i] = pointwise.between(point, point);
    }
    return diagonal;
  }

  /** Writes the lower triangle of K, with a constant added. */
  public void fill(Matrix k, double constant) {
    fill(this, k, true, constant);
  }

  private void fill(Gram columns, Matrix k, boolean lower, double constant) {
    algebra
        .workers()
        .forEachRun(
            columns.count,
            PANEL,
            (from, to) -> {
              double[] column = new double[count];
              try (FormulaPanel panel = panel(lower ? from : 0, columns, from, to)) {
                for (int j = from; j < to; j++) {
                  panel.column(j, constant, column);
                  k.write(j, lower ? j : 0, column);
                }
              }
            });
  }

  /** Writes K between these rows and, as columns, others from {@link #on}. */
  public void cross(Gram others, Matrix k) {
    fill(others, k, false, 0);
  }

  /** ½ tr(W ∂K) in every number of the covariance, with no matrix for any ∂K. */
  public Slopes slopes(Weights weights) {
    return slopes(count, weights);
  }

  /** The same for a W whose lower triangle is zero after its first columns. */
  public Slopes slopes(int columns, Weights weights) {
    double[] sums =
        algebra
            .workers()
            .sumOverRuns(
                columns,
                PANEL,
                (from, to) -> {
                  try (FormulaPanel panel = panel(from, this, from, to)) {
                    return panel.slopes(from, to, weights);
                  }
                });
    double[][] lengthScales = new double[scaled.size()][];
    double[] variances = new double[scaled.size()];
    int at = 0;
    for (int t = 0; t < scaled.size(); t++) {
      lengthScales[t] = Arrays.copyOfRange(sums, at, at + lengthScales(t));
      variances[t] = sums[at + lengthScales(t)];
      at += lengthScales(t) + 1;
    }
    return new Slopes(lengthScales, variances, sums[at], sums[at + 1]);
  }

  private FormulaPanel panel(int top, Gram columns, int from, int to) {
    List<Panel> panels = new ArrayList<>();
    for (int t = 0; t < scaled.size(); t++) {
      Panel.Span span = new Panel.Span(scaled.get(t), top, columns.scaled.get(t), from, to);
      panels.add(Panel.of(algebra, kernel(t), span, lengthScales(t)));
    }
    return new FormulaPanel(covariance, panels, top, count);
  }

  private Kernel kernel(int term) {
    return covariance.formula().kernels().get(term);
  }

  private int lengthScales(int term) {
    return covariance.terms().get(term).lengthScales().length;
  }

  @Override
  public void close() {
    scaled.forEach(rows -> rows.matrix().close());
  }
}
