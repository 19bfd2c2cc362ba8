package io.cavity.inference.dense;

import io.cavity.inference.Fields;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.JointField;
import io.cavity.inference.Solution;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Blocks;
import io.cavity.linalg.Lazy;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Workers;
import io.cavity.numerics.Vectors;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * R through W = L⁻¹, which overwrites a {@link SignedCholesky}, and which Wᵀ J W overwrites in turn
 * once whole rows of R are needed. Indices p and q are positions.
 */
final class DenseFactor implements Factor {
  /** Below this a response's passes in Java take as long as the factors that they save. */
  private static final int LEAST_RESPONDING = 1500;

  private final Algebra algebra;
  private final Function<Slopes.Weights, Slopes> traces;
  private final SignedCholesky cholesky;
  private final Spares spares;
  private final int n;
  private final int[] order;
  private final double[] roots;
  private final double[] priorVariances;
  private final Matrix inverse;
  private final double logDeterminant;

  /** δ_p = L_pp² − 1, found without that subtraction. */
  private final double[] excess;

  private final Lazy<double[]> cavityVariances = new Lazy<>(this::readCavityVariances);
  private boolean isSquared;

  DenseFactor(
      Algebra algebra,
      Function<Slopes.Weights, Slopes> traces,
      double[] priorVariances,
      SignedCholesky cholesky,
      Spares spares) {
    this.spares = spares;
    this.priorVariances = priorVariances;
    this.algebra = algebra;
    this.traces = traces;
    this.cholesky = cholesky;
    n = cholesky.size();
    order = cholesky.order();
    roots = cholesky.roots();
    Matrix lower = cholesky.lower();

    Workers.Reading<double[]> run = (from, to) -> signedRowSquares(lower, from, to);
    double[] left = algebra.workers().sumOverRuns(n, SignedCholesky.COLUMNS_PER_TASK, run);
    excess =
        Vectors.of(
            n, p -> cholesky.sign(p) * (roots[p] * roots[p] * priorVariances[order[p]] - left[p]));
    logDeterminant =
        Vectors.sum(n, p -> excess[p] < 1 ? Math.log1p(excess[p]) : 2 * Math.log(lower.get(p, p)));
    algebra.invertTriangular(lower);
    inverse = lower;
  }

  /** Σ_{q&lt;p} J_q L_pq², over some columns q. */
  private double[] signedRowSquares(Matrix lower, int from, int to) {
    double[] sums = new double[n];
    double[] column = new double[n];
    for (int q = from; q < to; q++) {
      lower.read(q, q + 1, column);
      double sign = cholesky.sign(q);
      for (int p = q + 1; p < n; p++) {
        sums[p] += sign * column[p] * column[p];
      }
    }
    return sums;
  }

  @Override
  public double logDeterminant() {
    return logDeterminant;
  }

  /** S Wᵀ J W J S⁻¹ x. */
  @Override
  public double[] solve(double[] x) {
    double[] scaled = Vectors.of(n, p -> cholesky.sign(p) * x[order[p]] / roots[p]);
    double[] outer = isSquared ? algebra.symmetricTimes(inverse, scaled) : throughTriangles(scaled);
    double[] result = new double[n];
    for (int p = 0; p < n; p++) {
      result[order[p]] = roots[p] * outer[p];
    }
    return result;
  }

  private double[] throughTriangles(double[] x) {
    double[] inner = algebra.triangularTimes(inverse, x);
    return algebra.triangularTimes(
        inverse.transpose(), Vectors.of(n, p -> cholesky.sign(p) * inner[p]));
  }

  @Override
  public double[] cavityVariances() {
    return cavityVariances.get();
  }

  /**
   * With c = 1/(1 + l τ) = W_pp² + J_p Σ_{q&gt;p} J_q W_qp², the variance is l = (1 − c)/(c τ). As
   * τ → 0, 1 − c loses every digit, so there it is δ/(1 + δ) less the same sum.
   */
  private double[] readCavityVariances() {
    double[] variances = new double[n];
    Workers.Run run =
        (from, to) -> {
          double[] column = new double[n];
          for (int p = from; p < to; p++) {
            inverse.read(p, p, column);
            double below = cholesky.sign(p) * cholesky.signedSquares(column, p + 1);
            double c = column[p] * column[p] + below;
            double rest = c < 0.5 ? 1 - c : excess[p] / (1 + excess[p]) - below;
            double precision = cholesky.sign(p) * roots[p] * roots[p];
            variances[order[p]] =
                c > 0 ? Math.max(0, rest / (c * precision)) : Double.POSITIVE_INFINITY;
          }
        };
    algebra.workers().forEachRun(n, SignedCholesky.COLUMNS_PER_TASK, run);
    return variances;
  }

  @Override
  public Optional<UnaryOperator<double[]>> response() {
    if (n < LEAST_RESPONDING || cholesky.positives() < n) {
      return Optional.empty();
    }
    double[] variances = cavityVariances();
    square();
    return Optional.of(
        new Response(algebra, inverse, Vectors.of(n, i -> roots[i] * roots[i]), variances));
  }

  /** Off its diagonal the posterior covariance is −S⁻¹ Wᵀ W S⁻¹, in which nothing cancels. */
  @Override
  public Optional<Fields> leavingGroupsOut(Solution solution, List<GroupBatch> batches) {
    if (n < LEAST_RESPONDING || cholesky.positives() < n || isSquared) {
      return Optional.empty();
    }
    Fields all = solution.leftOut().copy();
    algebra.workers().forEach(batches.size(), b -> leaveOut(batches.get(b), solution, all));
    return Optional.of(all);
  }

  private void leaveOut(GroupBatch batch, Solution solution, Fields into) {
    int[] rows = batch.rows();
    double[][] columns = new double[rows.length][n];
    for (int j = 0; j < rows.length; j++) {
      inverse.read(rows[j], rows[j], columns[j]);
      Vectors.scale(1 / roots[rows[j]], columns[j], 0, columns[j]);
    }
    double[] precisions = Vectors.of(rows.length, j -> roots[rows[j]] * roots[rows[j]]);
    try (Matrix scaled = algebra.matrixOfColumns(n, columns);
        Matrix products = algebra.matrix(rows.length, rows.length)) {
      algebra.multiply(-1, scaled.transpose(), scaled, 0, products);
      double[][] covariance = products.toColumns();
      for (int j = 0; j < rows.length; j++) {
        covariance[j][j] = 1 / (1 / cavityVariances()[rows[j]] + precisions[j]);
      }
      JointField field =
          new JointField(
              Vectors.pick(solution.means(), rows), covariance, Vectors.pick(priorVariances, rows));
      batch.place(
          batch.leavingGroupsOut(field, precisions, Vectors.pick(solution.forces(), rows), 0),
          into);
    }
  }

  @Override
  public Slopes slopes(double[] weights, double @Nullable [] w) {
    return traces.apply(evidenceWeights(weights, w));
  }

  /** a aᵀ − G, which can be read until the factor is closed. This uses the factor up. */
  Slopes.Weights evidenceWeights(double[] weights, double @Nullable [] w) {
    square();
    if (w != null) {
      subtractSandwich(w);
    }
    int[] position = new int[n];
    for (int p = 0; p < n; p++) {
      position[order[p]] = p;
    }
    return (j, into) -> {
      int q = position[j];
      inverse.read(q, q, into);
      double[] column = cholesky.positives() == n ? into : into.clone();
      for (int i = j; i < n; i++) {
        int p = position[i];
        double entry = p >= q ? cholesky.sign(q) * column[p] : inverse.get(q, p);
        into[i] = weights[i] * weights[j] - roots[p] * roots[q] * entry;
      }
    };
  }

  /** Makes the matrix Wᵀ J W, with the block of negative rows negated. */
  private void square() {
    if (isSquared) {
      return;
    }
    isSquared = true;
    Blocks blocks = Blocks.at(cholesky.positives(), inverse);
    algebra.squareTriangular(blocks.first());
    if (cholesky.positives() < n) {
      algebra.square(-1, blocks.below().transpose(), 1, blocks.first());
      algebra.multiplyTriangular(-1, blocks.second().transpose(), blocks.below());
      algebra.squareTriangular(blocks.second());
    }
  }

  /** C ← C − C S diag(w) S C. Only the ensemble method asks for it, and its τ are all positive. */
  private void subtractSandwich(double[] w) {
    try (Matrix half = algebra.matrix(n, n, inverse.precision())) {
      double[] column = new double[n];
      for (int q = 0; q < n; q++) {
        inverse.read(q, q, column);
        double scale = roots[q] * Math.sqrt(w[q]);
        for (int p = 0; p < n; p++) {
          column[p] = scale * (p >= q ? column[p] : inverse.get(q, p));
        }
        half.write(q, 0, column);
      }
      algebra.square(-1, half, 1, inverse);
    }
  }

  @Override
  public void close() {
    spares.give(inverse);
  }
}
