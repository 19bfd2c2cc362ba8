package io.cavity.inference.dense;

import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.Observations;
import io.cavity.inference.Posterior;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.ObservationModel;
import io.cavity.linalg.Algebra;
import io.cavity.linalg.Matrix;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.List;

/**
 * Solutions on all training rows: O(n d) numbers until the first prediction, which factors once.
 */
public class DensePosterior extends Posterior {
  private final List<Solution> solutions;

  public DensePosterior(
      Algebra algebra,
      Covariance covariance,
      ObservationModel likelihood,
      double[][] rows,
      List<Solution> solutions) {
    super(algebra, covariance, likelihood, rows, solutions.size());
    this.solutions = List.copyOf(solutions);
  }

  @Override
  protected Predictor predictor() {
    footprint().require(1 + solutions.size());
    return factored();
  }

  /** Each field at a few more rows, without asking for room or keeping a factor. */
  List<Fields> predictOnce(double[][] few) {
    List<Fields> fields = Fields.blank(solutions.size(), few.length);
    try (Predictor once = factored()) {
      predict(once, few, fields, 0);
    }
    return fields;
  }

  private Predictor factored() {
    return footprint().inWeightSpace()
        ? new WeightSpacePredictor(this, solutions)
        : new DensePredictor(this, solutions);
  }

  Footprint footprint() {
    return Footprint.of(algebra(), covariance().formula(), rows());
  }

  @Override
  public List<double[]> coefficients() {
    return solutions.stream().map(Solution::weights).toList();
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
    try (Prior prior = Priors.of(algebra(), covariance(), rows(), variances -> Precision.DOUBLE)) {
      return solutions.stream().map(s -> prior.leavingOneOut(s, likelihood()).leftOut()).toList();
    }
  }

  @Override
  public List<Fields> leavingGroupsOut(Observations data, List<Fields> cavities) {
    List<Fields> all = Fields.blank(solutions.size(), data.count());
    List<GroupBatch> batches = GroupBatch.of(data.members());
    try (Predictor ready = predictor()) {
      algebra()
          .workers()
          .forEach(
              batches.size(),
              b -> {
                GroupBatch batch = batches.get(b);
                double[][] some = data.select(batch.rows()).rows();
                try (Matrix features = ready.features(some)) {
                  for (int k = 0; k < all.size(); k++) {
                    Solution sites = solutions.get(k);
                    batch.place(
                        batch.leavingGroupsOut(
                            joint(ready, k, some, features),
                            Vectors.pick(sites.precisions(), batch.rows()),
                            Vectors.pick(sites.forces(), batch.rows())),
                        all.get(k));
                  }
                }
              });
    }
    return all;
  }
}
