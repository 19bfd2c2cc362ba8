package io.cavity.inference.dense;

import io.cavity.inference.Solution;
import org.jspecify.annotations.Nullable;

/**
 * A way to choose the cavity variances λ. At any λ the weights solve the same equations a = g, so
 * this is all that tells the dense methods apart.
 */
public interface DenseMethod {
  /**
   * Solves the equations of one field.
   *
   * @param stillness how far a method that renews λ may leave any ln(λ + v) from its fixed point
   */
  Cavities solve(FieldEquations equations, Solution.@Nullable Start start, double stillness);

  /** How many n × n matrices one field needs, K among them. */
  default int matrices() {
    return 2;
  }

  /** Whether its λ are the leave-one-out variances, which otherwise cost a factor. */
  default boolean leavesOneOut() {
    return false;
  }
}
