package io.cavity.inference;

import io.cavity.Notice;
import io.cavity.kernel.matrix.Slopes;
import java.util.List;
import java.util.stream.Stream;

/**
 * One method, on one set of labelled rows. It takes any covariance and any likelihood: many times
 * for tuning, and then once for the model. Starts are one for each field, or none.
 */
public interface Inference {
  /** The rows that tuning sees, which may be a sample. */
  Observations observations();

  /**
   * Refuses a kernel that is not valid on these rows.
   *
   * @param tolerance how far a probability may be from its value at the fixed point
   */
  Trial trial(GaussianProcess process, double tolerance);

  /** Refuses now, before any tuning, rows that there is no room to fit. */
  default void requireRoom() {}

  /** The final fit, to all rows. The starts are where tuning ended. */
  Result fit(GaussianProcess process, List<Solution.Start> starts);

  /** One that leaves tuning to another. */
  interface TunedBy extends Inference {
    Inference tuner();

    @Override
    default Observations observations() {
      return tuner().observations();
    }

    @Override
    default Trial trial(GaussianProcess process, double tolerance) {
      return tuner().trial(process, tolerance);
    }
  }

  /** The equations at hyperparameters that tuning is trying. */
  interface Trial extends AutoCloseable {
    /** Each with its leave-one-out variances. */
    List<Solution> solve(List<Solution.Start> starts);

    Evidence differentiate(List<Solution.Start> starts);

    /**
     * The fields of these solutions at each row, without its label, or those of its group where the
     * method can.
     */
    default List<Fields> heldOut(List<Solution> solutions) {
      return solutions.stream().map(Solution::leftOut).toList();
    }

    @Override
    default void close() {}
  }

  /**
   * Solutions, with what the gradient of their total log evidence needs.
   *
   * @param slopes in the covariance's parameters
   * @param cavities of each field. The slope in a likelihood's parameter is that of Σ ln Z at
   *     these.
   */
  record Evidence(List<Solution> solutions, Slopes slopes, List<Fields> cavities) {
    /** Of the fields of both. */
    public Evidence and(Evidence other) {
      return new Evidence(
          Stream.concat(solutions.stream(), other.solutions.stream()).toList(),
          slopes.plus(other.slopes),
          Stream.concat(cavities.stream(), other.cavities.stream()).toList());
    }

    public double logEvidence() {
      return solutions.stream().mapToDouble(Solution::logEvidence).sum();
    }
  }

  /**
   * What a fit has found.
   *
   * @param weightByStratum of the rows that it has learnt
   * @param convergence the estimated error at each iteration, for the field that needed most
   */
  record Result(
      Posterior posterior,
      double[] weightByStratum,
      LeaveOneOut leaveOneOut,
      double[] convergence,
      List<Notice> notices) {
    /** With the weights that these rows were given, where the fit has lowered them. */
    public Result weighedAs(Observations given) {
      return new Result(posterior, given.weightByStratum(), leaveOneOut, convergence, notices);
    }
  }
}
