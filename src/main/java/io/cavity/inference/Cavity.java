package io.cavity.inference;

import io.cavity.numerics.Vectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A method's choice of λ, with the sites that solve a = g there.
 *
 * @param variances λ
 * @param reaction what the method adds to E₀ to make its log evidence
 * @param factor the factor that λ came from, if any
 * @param errors the estimated error at each iteration
 */
record Cavity(
    double[] variances, Sites sites, double reaction, @Nullable Factor factor, double[] errors) {
  /** ½ Σ ln(1 + λ τ) − ½ ln det(I + K diag τ). */
  static double reaction(double[] variances, double[] precisions, Factor factor) {
    double local = Vectors.sum(variances.length, i -> Math.log1p(variances[i] * precisions[i]));
    return (local - factor.logDeterminant()) / 2;
  }

  /** Whether some λ + v is infinite, or below the given share of its row's prior variance. */
  static boolean isLostInRounding(double[] variances, double noise, Prior prior, double share) {
    return IntStream.range(0, variances.length)
        .anyMatch(
            i ->
                !Double.isFinite(variances[i])
                    || variances[i] + noise < share * prior.variances()[i]);
  }
}
