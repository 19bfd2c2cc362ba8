package io.cavity.inference;

import io.cavity.kernel.Covariance;
import io.cavity.kernel.Slopes;
import java.util.List;

/**
 * Rows with one or more sets of labels ±1, whose equations can be solved at any hyperparameters.
 */
public interface Tunable {
  double[][] rows();

  List<double[]> labels();

  double tolerance();

  Tunable withTolerance(double tolerance);

  /** Refuses a kernel that is not valid on these rows. */
  Trial at(Covariance covariance, Likelihood likelihood);

  /** The equations at given hyperparameters. Starts are one for each set of labels, or none. */
  interface Trial extends AutoCloseable {
    /** Each with its cavity variances. */
    List<Solution> solve(List<Solution.Start> starts);

    Evidence differentiate(List<Solution.Start> starts);

    @Override
    void close();
  }

  /**
   * Solutions, with the derivatives of their total log evidence.
   *
   * @param flipSlope in κ
   */
  record Evidence(List<Solution> solutions, Slopes slopes, double flipSlope) {
    public double logEvidence() {
      return solutions.stream().mapToDouble(Solution::logEvidence).sum();
    }

    /** In ln v. Scaling K and v together changes nothing, so their slopes cancel. */
    public double noiseSlope() {
      return -slopes.overall();
    }
  }
}
