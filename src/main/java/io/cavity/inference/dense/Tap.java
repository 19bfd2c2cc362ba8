package io.cavity.inference.dense;

import io.cavity.inference.Solution;
import org.jspecify.annotations.Nullable;

/**
 * TAP: λ is the variance at a row given all the other sites, and G is R. {@link TapRounds} finds
 * it.
 */
public final class Tap implements DenseMethod {
  @Override
  public Cavities solve(
      FieldEquations equations, Solution.@Nullable Start start, double stillness) {
    return new TapRounds(equations).solve(start, stillness);
  }

  @Override
  public boolean leavesOneOut() {
    return true;
  }
}
