package io.cavity.inference.basis;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.inference.Fields;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.JointField;
import io.cavity.inference.Observations;
import io.cavity.inference.Sites;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.Outcome;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Leaves groups of rows out of a posterior through a basis. With Σ = R Rᵀ and U = RᵀF, the part of
 * a field that the basis sees has the covariance UᵀU. The rest is each row's own, and no other
 * label moves it.
 */
final class BasisGroups implements AutoCloseable {
  /** A larger group is taken out of the weights, a block of so many rows at a time. */
  private static final int MOST_JOINT = 256;

  private final ObservationModel likelihood;
  private final List<BasisWeights> weights;
  private final Algebra algebra;
  private final Observations data;
  private final List<Fields> cavities;
  private final BasisFeatures basis;
  private final List<Matrix> roots = new ArrayList<>();
  private final List<Fields> leftOut;

  /** Some rows under one field, with their sites as the basis feels them. */
  private record Seen(
      int field,
      GroupBatch batch,
      Matrix u,
      double[] means,
      double[] priors,
      double[] missed,
      Sites sites) {}

  BasisGroups(
      GaussianProcess process,
      Basis rows,
      List<BasisWeights> weights,
      Observations data,
      List<Fields> cavities) {
    likelihood = process.likelihood();
    this.weights = weights;
    this.data = data;
    this.cavities = cavities;
    algebra = process.algebra();
    basis = new BasisFeatures(algebra, rows);
    leftOut = cavities.stream().map(Fields::copy).toList();
  }

  List<Fields> leftOut() {
    for (BasisWeights field : weights) {
      roots.add(field.root(algebra).orElseThrow(BasisGroups::invalid));
    }
    Map<Boolean, List<int[]>> isLarge =
        data.members().stream()
            .filter(group -> group.length > 1)
            .collect(Collectors.partitioningBy(group -> group.length > MOST_JOINT));
    List<GroupBatch> batches = GroupBatch.of(isLarge.getOrDefault(false, List.of()));
    algebra.workers().forEach(batches.size(), b -> visit(batches.get(b), this::leaveOutSmall));
    isLarge.getOrDefault(true, List.of()).forEach(this::leaveOutLarge);
    return leftOut;
  }

  private void leaveOutSmall(Seen seen) {
    try (Matrix joint = algebra.matrix(seen.means.length, seen.means.length)) {
      algebra.multiply(1, seen.u.transpose(), seen.u, 0, joint);
      JointField field = new JointField(seen.means, joint.toColumns(), seen.priors);
      place(seen, seen.batch.leavingGroupsOut(field, seen.sites.precisions, seen.sites.forces, 0));
    }
  }

  private void place(Seen seen, Fields part) {
    Fields whole = new Fields(part.means(), Vectors.plus(part.variances(), 1, seen.missed));
    seen.batch.place(whole, leftOut.get(seen.field));
  }

  /**
   * Without the group, the whitened weights have the precision I − U diag(τ) Uᵀ, and lack the pull
   * U g.
   */
  private void leaveOutLarge(int[] group) {
    int size = basis.count();
    List<GroupBatch> blocks =
        GroupBatch.of(Arrays.stream(group).mapToObj(row -> new int[] {row}).toList());
    List<Matrix> precisions = roots.stream().map(root -> algebra.zeros(size, size)).toList();
    double[][] pulls = new double[roots.size()][size];
    try {
      for (GroupBatch block : blocks) {
        visit(block, seen -> subtract(seen, precisions.get(seen.field), pulls[seen.field]));
      }
      for (int k = 0; k < pulls.length; k++) {
        precisions.get(k).addToDiagonal(1);
        if (!algebra.cholesky(precisions.get(k))) {
          throw invalid();
        }
        algebra.invertTriangular(precisions.get(k));
        pulls[k] = algebra.triangularTimes(precisions.get(k), pulls[k]);
      }
      for (GroupBatch block : blocks) {
        visit(block, seen -> predict(seen, precisions.get(seen.field), pulls[seen.field]));
      }
    } finally {
      precisions.forEach(Matrix::close);
    }
  }

  private void subtract(Seen seen, Matrix precision, double[] pull) {
    Vectors.add(pull, 1, algebra.times(seen.u, seen.sites.forces), 0, pull.length);
    double[][] columns = seen.u.toColumns();
    Arrays.setAll(columns, j -> Vectors.times(seen.sites.precisions[j], columns[j]));
    try (Matrix scaled = algebra.matrixOfColumns(pull.length, columns)) {
      algebra.multiply(-1, scaled, seen.u.transpose(), 1, precision);
    }
  }

  private void predict(Seen seen, Matrix inverseRoot, double[] pull) {
    algebra.multiplyTriangular(1, inverseRoot, seen.u);
    double[] means = Vectors.minus(seen.means, algebra.times(seen.u.transpose(), pull));
    place(seen, new Fields(means, algebra.columnSquares(seen.u)));
  }

  private void visit(GroupBatch batch, Consumer<Seen> eachField) {
    int[] rows = batch.rows();
    try (BasisFeatures.Block block = basis.of(data.select(rows).rows());
        Matrix u = algebra.matrix(basis.count(), rows.length)) {
      double[] missed = block.missed();
      for (int k = 0; k < roots.size(); k++) {
        List<Outcome> outcomes = data.outcomes(k);
        Fields whole = cavities.get(k);
        double[] variances =
            Vectors.of(rows.length, j -> Math.max(0, whole.variances()[rows[j]] - missed[j]));
        IntFunction<RowTerm> terms = j -> likelihood.of(outcomes.get(rows[j])).blurred(missed[j]);
        Sites sites =
            Sites.atCavities(terms, new Fields(Vectors.pick(whole.means(), rows), variances));
        block.features().copyTo(u);
        algebra.multiplyTriangular(1, roots.get(k).transpose(), u);
        double[] means = algebra.times(block.features().transpose(), weights.get(k).mean());
        eachField.accept(new Seen(k, batch, u, means, block.variances(), missed, sites));
      }
    }
  }

  private static ConvergenceException invalid() {
    return new ConvergenceException(
        Code.ILL_CONDITIONED,
        "Without one of its groups the sparse fit has no valid posterior. Try a tighter {tolerance}, less {flip}, or {method tap}.");
  }

  @Override
  public void close() {
    basis.close();
    roots.forEach(Matrix::close);
  }
}
