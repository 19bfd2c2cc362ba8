package io.cavity.inference.dense;

import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.GaussianProcess;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.JointField;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.Gram;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.numerics.Vectors;
import java.util.List;

/**
 * Solutions on all training rows: O(n d) numbers until the first prediction, which factors once.
 */
public class DensePosterior extends Posterior {
  private final List<Solution> solutions;

  public DensePosterior(GaussianProcess process, double[][] rows, List<Solution> solutions) {
    super(process, rows, solutions.size());
    this.solutions = List.copyOf(solutions);
  }

  @Override
  protected Predictor predictor() {
    footprint().require(1 + solutions.size());
    return factored();
  }

  /**
   * Without asking for room. Outside weight space the features are the kernel values k* with the
   * training rows, w is a, and C is −R, through one factor for each field.
   */
  Predictor factored() {
    if (footprint().inWeightSpace()) {
      try (WeightSpacePrior prior = new WeightSpacePrior(process, rows())) {
        return prior.predictor(solutions);
      }
    }
    Gram gram = process.gram(rows());
    try (Matrix k = process.algebra().matrix(gram.count(), gram.count())) {
      gram.fill(k, 0);
      process.shared().addTo(k);
      return new Predictor(
          process,
          new Predictor.Features(gram),
          solutions.size(),
          field -> part(k, solutions.get(field)));
    }
  }

  private Predictor.Part part(Matrix k, Solution solution) {
    Algebra algebra = process.algebra();
    Matrix lower = algebra.matrix(k.rows(), k.rows());
    SignedCholesky factor =
        SignedCholesky.of(algebra, k, solution.precisions(), lower).orElse(null);
    if (factor == null) {
      lower.close();
      throw process.stuck();
    }
    return new Predictor.Part(
        solution.weights(), (f, x, y) -> factor.whiten(algebra, f, x, y), lower);
  }

  Footprint footprint() {
    return Footprint.of(process.algebra(), process.covariance().formula(), rows());
  }

  @Override
  public List<double[]> coefficients() {
    return solutions.stream().map(Solution::weights).toList();
  }

  @Override
  public List<Solution.Start> starts() {
    return solutions.stream().map(Solution::start).toList();
  }

  public double[] convergence() {
    return Solution.longest(solutions.stream().map(Solution::errors));
  }

  public List<Solution> solutions() {
    return solutions;
  }

  @Override
  public double logEvidence() {
    return solutions.stream().mapToDouble(Solution::logEvidence).sum();
  }

  /** The leave-one-out estimate of each solution. For TAP it costs nothing. */
  public List<Fields> leaveOneOut() {
    if (solutions.stream().allMatch(solution -> solution.cavityVariances() != null)) {
      return solutions.stream().map(Solution::leftOut).toList();
    }
    try (Prior prior = Solver.prior(process, rows(), 0)) {
      return solutions.stream().map(s -> prior.leavingOneOut(s).leftOut()).toList();
    }
  }

  @Override
  public List<Fields> leavingGroupsOut(Observations data, List<Fields> cavities) {
    List<Fields> all = cavities.stream().map(Fields::copy).toList();
    int least = process.shared().added() > 0 ? 1 : 2; // else a lone row has its cavity
    List<GroupBatch> batches =
        GroupBatch.of(data.members().stream().filter(group -> group.length >= least).toList());
    try (Predictor ready = predictor()) {
      process.workers().forEach(batches.size(), b -> leaveOut(batches.get(b), ready, all));
    }
    return all;
  }

  private void leaveOut(GroupBatch batch, Predictor ready, List<Fields> into) {
    int[] own = batch.rows();
    List<JointField> joint = ready.joint(Vectors.rows(own.length, j -> rows()[own[j]]));
    for (int k = 0; k < into.size(); k++) {
      double[] precisions = Vectors.pick(solutions.get(k).precisions(), own);
      double[] forces = Vectors.pick(solutions.get(k).forces(), own);
      batch.place(
          batch.leavingGroupsOut(joint.get(k), precisions, forces, process.shared().added()),
          into.get(k));
    }
  }
}
