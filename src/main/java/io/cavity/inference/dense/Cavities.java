package io.cavity.inference.dense;

import io.cavity.inference.Sites;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.numerics.Vectors;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A method's choice of λ, with the sites that solve a = g there.
 *
 * @param reaction what the method adds to E₀ to make its log evidence
 * @param slopes of that log evidence, ½ tr[(a aᵀ − G) ∂K], where G is the method's own. They can be
 *     asked for once.
 * @param errors the estimated error at each iteration
 * @param factor the one that gave these variances, if it is still open
 */
record Cavities(
    double[] variances,
    Sites sites,
    double reaction,
    Supplier<Slopes> slopes,
    double[] errors,
    Optional<Factor> factor) {
  Cavities(
      double[] variances, Sites sites, double reaction, Supplier<Slopes> slopes, double[] errors) {
    this(variances, sites, reaction, slopes, errors, Optional.empty());
  }

  /** ½ Σ ln(1 + λ τ) − ½ ln det(I + K diag τ). */
  static double reaction(double[] variances, double[] precisions, Factor factor) {
    double local = Vectors.sum(variances.length, i -> Math.log1p(variances[i] * precisions[i]));
    return (local - factor.logDeterminant()) / 2;
  }
}
