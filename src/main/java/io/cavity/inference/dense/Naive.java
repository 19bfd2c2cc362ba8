package io.cavity.inference.dense;

import io.cavity.inference.Solution;
import io.cavity.kernel.matrix.Slopes;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Naive mean field: λ is the prior variance K_ii, and the evidence is E₀ alone. Its G is diag r.
 */
public final class Naive implements DenseMethod {
  @Override
  public Cavities solve(
      FieldEquations equations, Solution.@Nullable Start start, double stillness) {
    Prior prior = equations.prior;
    Newton newton = equations.newton;
    Sites sites = equations.solveAt(prior.variances(), start);
    Supplier<Slopes> slopes = () -> prior.slopes(newton.weights(), sites.stiffnesses);
    return new Cavities(prior.variances(), sites, 0, slopes, newton.decrements());
  }
}
