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
import io.cavity.kernel.NewRows;
import io.cavity.numerics.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Solutions on all training rows: O(n d) numbers until the first prediction, which factors once.
 */
public class DensePosterior extends Posterior {
  private final List<Solution> solutions;
  private final double accuracy;

  /** Its probabilities are within this accuracy of those in double precision, which 0 asks for. */
  public DensePosterior(
      GaussianProcess process, double[][] rows, List<Solution> solutions, double accuracy) {
    super(process, rows, solutions.size());
    this.solutions = List.copyOf(solutions);
    this.accuracy = accuracy;
  }

  @Override
  protected Predictor predictor() {
    new Footprint(process.algebra(), mostInUse(), footprint().inWeightSpace())
        .require(solutions.size());
    return factored();
  }

  /** The most rows that have a site in any one field. */
  public int mostInUse() {
    return solutions.stream()
        .mapToInt(
            solution -> (int) Arrays.stream(solution.precisions()).filter(tau -> tau != 0).count())
        .max()
        .orElse(0);
  }

  /**
   * Without asking for room. Outside weight space the features are the kernel values k* with the
   * rows that any field uses, w is a, and C is −R.
   */
  Predictor factored() {
    if (footprint().inWeightSpace()) {
      try (WeightSpacePrior prior = new WeightSpacePrior(process, rows())) {
        return prior.predictor(solutions);
      }
    }
    int[] used =
        IntStream.range(0, rows().length)
            .filter(
                i ->
                    i == 0
                        || solutions.stream()
                            .anyMatch(s -> s.weights()[i] != 0 || s.precisions()[i] != 0))
            .toArray();
    double[] priors = process.covariance().variances(rows());
    return new Predictor(
        process,
        new Predictor.Features(process.gram(Vectors.rows(used.length, j -> rows()[used[j]]))),
        solutions.size(),
        k -> {
          FieldFactor factor =
              FieldFactor.of(
                  process, rows(), priors, solutions.get(k).precisions(), used, accuracy);
          return new Predictor.Part(Vectors.pick(solutions.get(k).weights(), used), factor, factor);
        });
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
    boolean isKnown = solutions.stream().allMatch(solution -> solution.byGroup().isPresent());
    // A lone row has its cavity, less the noise that it would share.
    double shared = process.shared().added();
    List<Fields> all =
        (isKnown
                ? solutions.stream().map(solution -> solution.byGroup().orElseThrow())
                : cavities.stream())
            .map(
                own ->
                    new Fields(
                        own.means().clone(),
                        Vectors.of(own.count(), i -> Math.max(0, own.variances()[i] - shared))))
            .toList();
    List<GroupBatch> batches = isKnown ? List.of() : GroupBatch.of(data);
    if (!batches.isEmpty()) {
      try (Predictor ready = predictor()) {
        process.workers().forEach(batches.size(), b -> leaveOut(batches.get(b), ready, all));
      }
    }
    return all;
  }

  private void leaveOut(GroupBatch batch, Predictor ready, List<Fields> into) {
    int[] own = batch.rows();
    List<JointField> joint = ready.joint(NewRows.of(Vectors.rows(own.length, j -> rows()[own[j]])));
    for (int k = 0; k < into.size(); k++) {
      double[] precisions = Vectors.pick(solutions.get(k).precisions(), own);
      double[] forces = Vectors.pick(solutions.get(k).forces(), own);
      batch.place(
          batch.leavingGroupsOut(joint.get(k), precisions, forces, process.shared().added()),
          into.get(k));
    }
  }
}
