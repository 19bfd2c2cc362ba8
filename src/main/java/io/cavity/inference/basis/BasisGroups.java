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
import java.util.stream.IntStream;

/**
 * Leaves groups of rows out of a posterior through a basis. With the precision A = R Rᵀ and U =
 * R⁻¹F, the part of a field that the basis sees has the covariance UᵀU. The rest is each row's own,
 * and no other label moves it.
 */
final class BasisGroups implements AutoCloseable {
  /** A larger group is taken out of the weights, a block of so many rows at a time. */
  private static final int MOST_JOINT = 256;

  private final ObservationModel likelihood;
  private final Algebra algebra;
  private final Observations data;
  private final List<Fields> cavities;
  private final BasisFeatures basis;
  private final double[][] means;
  private final List<Matrix> inverseRoots = new ArrayList<>();
  private final List<WeightedSums> open = new ArrayList<>();
  private final List<Fields> leftOut;

  /**
   * Some rows under one field, with their sites as the basis feels them.
   *
   * @param u U, or F until there is an R
   * @param forces those of the sites at these means
   */
  private record Seen(
      int field,
      GroupBatch batch,
      Matrix u,
      double[] means,
      double[] priors,
      double[] missed,
      double[] precisions,
      double[] forces) {}

  BasisGroups(
      GaussianProcess process,
      Basis rows,
      List<BasisWeights> weights,
      Observations data,
      List<Fields> cavities) {
    likelihood = process.likelihood();
    this.data = data;
    this.cavities = cavities;
    algebra = process.algebra();
    basis = new BasisFeatures(algebra, rows);
    means = Vectors.rows(weights.size(), k -> weights.get(k).mean());
    leftOut = cavities.stream().map(Fields::copy).toList();
  }

  List<Fields> leftOut() {
    settle();
    Map<Boolean, List<int[]>> isLarge =
        data.members().stream()
            .filter(group -> group.length > 1)
            .collect(Collectors.partitioningBy(group -> group.length > MOST_JOINT));
    List<GroupBatch> batches = GroupBatch.of(isLarge.getOrDefault(false, List.of()));
    algebra.workers().forEach(batches.size(), b -> visit(batches.get(b), this::leaveOutSmall));
    isLarge.getOrDefault(true, List.of()).forEach(this::leaveOutLarge);
    return leftOut;
  }

  /**
   * Makes the posterior afresh from the sites. A solver leaves the two a tolerance apart, and where
   * a group says far more than all other rows, that is more than remains without it.
   */
  private void settle() {
    List<WeightedSums> all = sums(1, blocks(IntStream.range(0, data.count())));
    all.forEach(sums -> inverseRoots.add(sums.matrix()));
    for (int k = 0; k < means.length; k++) {
      Matrix inverseRoot = inverseRoot(all.get(k));
      double[] pull =
          algebra.triangularTimes(inverseRoot, Vectors.minus(all.get(k).vector(), means[k]));
      means[k] = Vectors.plus(means[k], 1, algebra.triangularTimes(inverseRoot.transpose(), pull));
    }
  }

  private static List<GroupBatch> blocks(IntStream rows) {
    return GroupBatch.of(rows.mapToObj(row -> new int[] {row}).toList());
  }

  /** For each field, U g and ± U diag(τ) Uᵀ. They are closed with this at the latest. */
  private List<WeightedSums> sums(int sign, List<GroupBatch> blocks) {
    List<WeightedSums> all =
        cavities.stream().map(field -> new WeightedSums(algebra, basis.count())).toList();
    open.addAll(all);
    for (GroupBatch block : blocks) {
      visit(
          block,
          seen ->
              all.get(seen.field)
                  .add(
                      seen.u.toColumns(),
                      seen.forces,
                      Vectors.times(sign, seen.precisions),
                      seen.u));
    }
    return all;
  }

  /** Of I plus their matrix, in its place. */
  private Matrix inverseRoot(WeightedSums sums) {
    sums.matrix().addToDiagonal(1);
    if (!algebra.cholesky(sums.matrix())) {
      throw new ConvergenceException(
          Code.ILL_CONDITIONED,
          "The sparse fit has no valid posterior from which to leave its groups out. Try a tighter {tolerance}, less {flip}, or {method tap}.");
    }
    algebra.invertTriangular(sums.matrix());
    return sums.matrix();
  }

  private void leaveOutSmall(Seen seen) {
    try (Matrix joint = algebra.matrix(seen.means.length, seen.means.length)) {
      algebra.multiply(1, seen.u.transpose(), seen.u, 0, joint);
      JointField field = new JointField(seen.means, joint.toColumns(), seen.priors);
      place(seen, seen.batch.leavingGroupsOut(field, seen.precisions, seen.forces, 0));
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
    List<GroupBatch> blocks = blocks(Arrays.stream(group));
    List<WeightedSums> all = sums(-1, blocks);
    double[][] pulls =
        Vectors.rows(
            all.size(), k -> algebra.triangularTimes(inverseRoot(all.get(k)), all.get(k).vector()));
    for (GroupBatch block : blocks) {
      visit(block, seen -> predict(seen, all.get(seen.field).matrix(), pulls[seen.field]));
    }
    all.forEach(WeightedSums::close);
    open.removeAll(all);
  }

  private void predict(Seen seen, Matrix inverseRoot, double[] pull) {
    algebra.multiplyTriangular(1, inverseRoot, seen.u);
    double[] left = Vectors.minus(seen.means, algebra.times(seen.u.transpose(), pull));
    place(seen, new Fields(left, algebra.columnSquares(seen.u)));
  }

  private void visit(GroupBatch batch, Consumer<Seen> eachField) {
    int[] rows = batch.rows();
    try (BasisFeatures.Block block = basis.of(data.select(rows).rows());
        Matrix u = algebra.matrix(basis.count(), rows.length)) {
      double[] missed = block.missed();
      for (int k = 0; k < means.length; k++) {
        List<Outcome> outcomes = data.outcomes(k);
        Fields whole = cavities.get(k);
        double[] variances =
            Vectors.of(rows.length, j -> Math.max(0, whole.variances()[rows[j]] - missed[j]));
        IntFunction<RowTerm> terms = j -> likelihood.of(outcomes.get(rows[j])).blurred(missed[j]);
        Sites sites =
            Sites.atCavities(terms, new Fields(Vectors.pick(whole.means(), rows), variances));
        block.features().copyTo(u);
        if (!inverseRoots.isEmpty()) {
          algebra.multiplyTriangular(1, inverseRoots.get(k), u);
        }
        double[] at = algebra.times(block.features().transpose(), means[k]);
        double[] forces =
            Vectors.of(
                rows.length, j -> sites.forces[j] + sites.precisions[j] * (sites.means[j] - at[j]));
        eachField.accept(
            new Seen(k, batch, u, at, block.variances(), missed, sites.precisions, forces));
      }
    }
  }

  @Override
  public void close() {
    basis.close();
    open.forEach(WeightedSums::close);
  }
}
