package io.cavity.inference.dense;

import io.cavity.Code;
import io.cavity.InputException;
import io.cavity.inference.Sites;
import io.cavity.kernel.matrix.Slopes;
import io.cavity.linalg.Precision;
import io.cavity.numerics.Vectors;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Ensemble learning, whose λ and evidence are TAP's formulas with every τ at 1/v. Its G is R − R
 * diag(w) R, with w = c (1 − c r) and c = λ + v.
 */
final class Ensemble {
  private Ensemble() {}

  static Cavities solve(FieldEquations equations) {
    Prior prior = equations.prior;
    int n = equations.outcomes.size();
    double[] noises = equations.noises;
    // At v = 0, a precision so large that the identity beside it rounds away.
    double firmest = 1e40 / Vectors.mean(prior.variances());
    double[] precisions = Vectors.of(n, i -> noises[i] > 0 ? 1 / noises[i] : firmest);
    Precision digits = equations.newton.precisionFor(equations.limits.tolerance(), precisions);
    Factor factor =
        equations.keep(prior.factor(precisions, digits).orElseThrow(Ensemble::singular));

    double[] variances = factor.cavityVariances();
    boolean certain = IntStream.range(0, n).anyMatch(i -> variances[i] + noises[i] == 0);
    if (certain || equations.isLostInRounding(variances, 1e-12)) {
      throw singular();
    }
    Sites sites = equations.solveAt(variances);
    double[] c = Vectors.plus(variances, 1, noises);
    double[] w = Vectors.of(n, i -> Math.max(0, c[i] * (1 - c[i] * sites.stiffnesses[i])));
    Supplier<Slopes> slopes = () -> factor.slopes(equations.newton.weights(), w);
    double reaction = Cavities.reaction(variances, precisions, factor);
    return new Cavities(variances, sites, reaction, slopes, equations.newton.decrements());
  }

  private static InputException singular() {
    return new InputException(
        Code.SINGULAR_KERNEL,
        "The kernel matrix is singular, and the ensemble method must invert it. Raise {noise} (the default is 1), or use {method tap}.");
  }
}
