package io.cavity.inference.dense;

import io.cavity.inference.Fields;
import io.cavity.inference.GroupBatch;
import io.cavity.inference.Solution;
import io.cavity.kernel.matrix.Slopes;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A prior combined with site precisions τ. It stands for R = (K + diag(1/τ))⁻¹. */
interface Factor extends AutoCloseable {
  /** (I + diag(τ) K)⁻¹ x. */
  double[] solve(double[] x);

  /** ln det(I + K diag τ). */
  double logDeterminant();

  /**
   * l_i = 1/R_ii − 1/τ_i, the variance at each row given all the other sites. It is infinite where
   * their negative precisions outweigh the prior.
   */
  double[] cavityVariances();

  /**
   * The {@link #cavityVariances} at other precisions nearby, to first order. Empty unless a call
   * costs much less than a new factor.
   */
  default Optional<UnaryOperator<double[]>> response() {
    return Optional.empty();
  }

  /**
   * The fields of a solution at its rows, each without the sites of its group. Empty unless that
   * costs much less than a new factor.
   */
  default Optional<Fields> leavingGroupsOut(Solution solution, List<GroupBatch> batches) {
    return Optional.empty();
  }

  /** ½ tr[(a aᵀ − G) ∂K] with G = R − R diag(w) R, or R without w. This uses the factor up. */
  Slopes slopes(double[] weights, double @Nullable [] w);

  @Override
  void close();
}
