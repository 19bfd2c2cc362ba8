package io.cavity.inference;

import io.cavity.kernel.Covariance;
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
  Predictor predictor() {
    footprint().require(1 + solutions.size());
    return Predictor.of(algebra(), covariance(), likelihood(), rows(), solutions);
  }

  Footprint footprint() {
    return new Footprint(
        algebra(), rows().length, Prior.inWeightSpace(covariance().formula(), rows()));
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
      return solutions.stream().map(LeaveOneOut::estimate).toList();
    }
    try (Prior prior = Prior.of(algebra(), covariance(), rows())) {
      return solutions.stream().map(s -> LeaveOneOut.estimate(s, prior, likelihood())).toList();
    }
  }
}
