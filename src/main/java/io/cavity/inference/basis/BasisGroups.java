package io.cavity.inference.basis;

import io.cavity.Code;
import io.cavity.ConvergenceException;
import io.cavity.inference.Fields;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.JointField;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.Site;
import io.cavity.likelihood.ObservationModel;
import io.cavity.likelihood.RowTerm;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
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
      Matrix u,
      double[] means,
      double[] priors,
      double[] missed,
      double[] precisions,
      double[] forces) {
    Fields whole(Fields part) {
      return new Fields(part.means(), Vectors.plus(part.variances(), 1, missed));
    }
  }

  BasisGroups(
      Posterior posterior,
      Basis rows,
      List<BasisWeights> weights,
      Observations data,
      List<Fields> cavities) {
    this.likelihood = posterior.likelihood();
    this.weights = weights;
    this.data = data;
    this.cavities = cavities;
    algebra = posterior.algebra();
    basis = new BasisFeatures(algebra, rows);
    leftOut = Fields.blank(data.fields(), data.count());
  }

  List<Fields> leftOut() {
    for (BasisWeights field : weights) {
      roots.add(Triangles.matrix(algebra, field.covariance()));
      factor(roots.get(roots.size() - 1));
    }
    Map<Boolean, List<int[]>> isLarge =
        data.members().stream()
            .collect(Collectors.partitioningBy(group -> group.length > MOST_JOINT));
    List<GroupBatch> batches = GroupBatch.of(isLarge.getOrDefault(false, List.of()));
    algebra.workers().forEach(batches.size(), b -> leaveOutSmall(batches.get(b)));
    isLarge.getOrDefault(true, List.of()).forEach(this::leaveOutLarge);
    return leftOut;
  }

  private void leaveOutSmall(GroupBatch batch) {
    visit(
        batch,
        (seen, k) -> {
          try (Matrix joint = algebra.matrix(batch.rows().length, batch.rows().length)) {
            algebra.multiply(1, seen.u.transpose(), seen.u, 0, joint);
            JointField field = new JointField(seen.means, joint.toColumns(), seen.priors);
            batch.place(
                seen.whole(batch.leavingGroupsOut(field, seen.precisions, seen.forces)),
                leftOut.get(k));
          }
        });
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
      blocks.forEach(
          block ->
              visit(
                  block,
                  (seen, k) -> {
                    Vectors.add(pulls[k], 1, algebra.times(seen.u, seen.forces), 0, size);
                    double[][] columns = seen.u.toColumns();
                    try (Matrix scaled =
                        algebra.matrixOfColumns(
                            size,
                            Vectors.rows(
                                columns.length,
                                j -> Vectors.times(seen.precisions[j], columns[j])))) {
                      algebra.multiply(-1, scaled, seen.u.transpose(), 1, precisions.get(k));
                    }
                  }));
      for (int k = 0; k < pulls.length; k++) {
        precisions.get(k).addToDiagonal(1);
        factor(precisions.get(k));
        algebra.invertTriangular(precisions.get(k));
        pulls[k] = algebra.triangularTimes(precisions.get(k), pulls[k]);
      }
      blocks.forEach(
          block ->
              visit(
                  block,
                  (seen, k) -> {
                    algebra.multiplyTriangular(1, precisions.get(k), seen.u);
                    double[] means =
                        Vectors.minus(seen.means, algebra.times(seen.u.transpose(), pulls[k]));
                    block.place(
                        seen.whole(new Fields(means, seen.u.columnDots(seen.u))), leftOut.get(k));
                  }));
    } finally {
      precisions.forEach(Matrix::close);
    }
  }

  private void visit(GroupBatch batch, ObjIntConsumer<Seen> eachField) {
    int count = batch.rows().length;
    try (BasisFeatures.Block block = basis.of(data.select(batch.rows()).rows());
        Matrix u = algebra.matrix(basis.count(), count)) {
      double[] missed = block.missed();
      for (int k = 0; k < roots.size(); k++) {
        double[] precisions = new double[count];
        double[] forces = new double[count];
        for (int j = 0; j < count; j++) {
          int row = batch.rows()[j];
          double cavity = Math.max(0, cavities.get(k).variances()[row] - missed[j]);
          RowTerm term = likelihood.of(data.outcome(k, row)).blurred(missed[j]);
          Site site = Site.atCavity(term, cavities.get(k).means()[row], cavity);
          precisions[j] = site.precision();
          forces[j] = site.force();
        }
        block.features().copyTo(u);
        algebra.multiplyTriangular(1, roots.get(k).transpose(), u);
        double[] means = algebra.times(block.features().transpose(), weights.get(k).mean());
        eachField.accept(new Seen(u, means, block.variances(), missed, precisions, forces), k);
      }
    }
  }

  private void factor(Matrix matrix) {
    if (!algebra.cholesky(matrix)) {
      throw new ConvergenceException(
          Code.ILL_CONDITIONED,
          "Without one of its groups the sparse fit has no valid posterior. Try a tighter {tolerance}, less {flip}, or {method tap}.");
    }
  }

  @Override
  public void close() {
    basis.close();
    roots.forEach(Matrix::close);
  }
}
