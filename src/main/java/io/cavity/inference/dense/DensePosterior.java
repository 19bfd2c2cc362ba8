package io.cavity.inference.dense;

import io.cavity.inference.Fields;
import io.cavity.inference.Footprint;
import io.cavity.inference.Posterior;
import io.cavity.inference.Predictor;
import io.cavity.inference.Solution;
import io.cavity.kernel.Covariance;
import io.cavity.likelihood.Likelihood;
import io.cavity.linalg.Algebra;
import java.util.List;

/**
 * Solutions on all training rows: O(n d) numbers until the first prediction, which factors once.
 */
public final class DensePosterior extends Posterior {
  private final List<Solution> solutions;

  public DensePosterior(
      Algebra algebra,
      Covariance covariance,
      Likelihood likelihood,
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

  /** Writes each field at one more row, without asking for room or keeping a factor. */
  void predictOnce(double[] row, List<Fields> into, int position) {
    try (Predictor once = factored()) {
      predict(once, new double[][] {row}, into, position);
    }
  }

  private Predictor factored() {
    return footprint().inWeightSpace() ? new WeightSpacePredictor(this) : new DensePredictor(this);
  }

  Footprint footprint() {
    return DenseInference.footprint(algebra(), covariance().formula(), rows());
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
    try (Prior prior = Prior.of(algebra(), covariance(), rows())) {
      return solutions.stream().map(s -> prior.leavingOneOut(s, likelihood()).leftOut()).toList();
    }
  }
}
